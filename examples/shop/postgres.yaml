# The orders' database, on a claim that the member makes from a template.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  replicas: 1
  serviceName: postgres
  selector: {matchLabels: {app: postgres}}
  template:
    metadata:
      labels: {app: postgres}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 999, runAsGroup: 999, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch}
      initContainers:
        - name: init
          image: postgres:15
          command: [sh, /config/init-postgres.sh]
          envFrom: [{secretRef: {name: database}}]
          env:
            - {name: PGDATA, value: /data/postgres}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /config}
      containers:
        - name: postgres
          image: postgres:15
          command: [postgres, -h, $(POD_IP), -k, /tmp]
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: postgres, containerPort: 5432}]
          resources: {requests: {cpu: 250m, memory: 256Mi}}
          readinessProbe: {exec: {command: [pg_isready, -h, /tmp, -U, shop, -d, postgres]}, periodSeconds: 1, timeoutSeconds: 10}
          # On SIGTERM, PostgreSQL would wait for its clients to leave.
          lifecycle: {preStop: {exec: {command: [pg_ctl, stop, --mode=fast]}}}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: postgres}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: {app: postgres}
  ports: [{port: 5432, targetPort: postgres}]
