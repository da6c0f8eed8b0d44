# A shop for a Karmada fleet with the members member1, member2 and member3. scripts/prove moves it about.
#
#   haproxy.cfg        HAProxy, in front of the fleet, with a health check each second
#   gateway            nginx, in every member
#   catalogue          nginx, six replicas divided among the members
#   orders, postgres   a Python API and a StatefulSet with a claim template: in member1, or else member2, or else member3
#   uploads            nginx with WebDAV, on a claim that Karmada propagates: with the database
#   sales              psql, as a CronJob: with the database
#
# For real clusters, first set the image's name and a password below.
#
#   kubectl --context karmada apply -k examples/shop
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shop
resources: [namespace.yaml, policies.yaml, gateway.yaml, catalogue.yaml, orders.yaml, postgres.yaml, uploads.yaml, sales.yaml]
images:
  # Build the Containerfile, push it, and put its name here.
  - {name: orders-runtime, newName: registry.example.com/shop/orders-runtime, newTag: "1"}
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator:
  - {name: gateway, files: [config/nginx.conf, config/start-nginx.sh, server.conf=config/gateway.conf]}
  - {name: catalogue, files: [config/nginx.conf, config/start-nginx.sh, server.conf=config/catalogue.conf, config/products.json]}
  - {name: uploads, files: [config/nginx.conf, config/start-nginx.sh, server.conf=config/uploads.conf]}
  - {name: orders, files: [config/orders.py]}
  - {name: postgres, files: [config/init-postgres.sh]}
secretGenerator:
  - {name: database, literals: [PGUSER=shop, PGPASSWORD=change-me, PGDATABASE=postgres]}
