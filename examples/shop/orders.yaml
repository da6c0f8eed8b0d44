# PUT and GET /orders/NUMBER. It is ready only while the database in its own member answers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  replicas: 1
  selector: {matchLabels: {app: orders}}
  template:
    metadata:
      labels: {app: orders}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000}
      containers:
        - name: orders
          image: orders-runtime
          command: [python3, /app/orders.py]
          envFrom: [{secretRef: {name: database}}]
          env:
            - {name: PGHOST, value: postgres}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 100m, memory: 64Mi}}
          readinessProbe: {httpGet: {path: /orders/healthz, port: http}, periodSeconds: 1, timeoutSeconds: 10}
          lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
          volumeMounts:
            - {name: app, mountPath: /app}
      volumes:
        - {name: app, configMap: {name: orders}}
---
apiVersion: v1
kind: Service
metadata:
  name: orders
spec:
  selector: {app: orders}
  ports: [{port: 8080, targetPort: http}]
