# The stateless part: GET /catalogue/products.json.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalogue
spec:
  replicas: 6
  selector: {matchLabels: {app: catalogue}}
  template:
    metadata:
      labels: {app: catalogue}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 101, runAsGroup: 101}
      containers:
        - name: nginx
          image: nginx:1.22
          command: [sh, /config/start-nginx.sh]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 50m, memory: 32Mi}}
          readinessProbe: {httpGet: {path: /catalogue/healthz, port: http}, periodSeconds: 1, timeoutSeconds: 10}
          # A Service goes on sending for a moment to a Pod that is ending.
          lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
          volumeMounts:
            - {name: config, mountPath: /config}
      volumes:
        - {name: config, configMap: {name: catalogue}}
---
apiVersion: v1
kind: Service
metadata:
  name: catalogue
spec:
  selector: {app: catalogue}
  ports: [{port: 8080, targetPort: http}]
