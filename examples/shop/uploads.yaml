# PUT and GET /uploads/NAME, on a claim that Karmada propagates with the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: uploads
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: uploads}}
  template:
    metadata:
      labels: {app: uploads}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 101, runAsGroup: 101, fsGroup: 101}
      containers:
        - name: nginx
          image: nginx:1.22
          command: [sh, /config/start-nginx.sh]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 50m, memory: 32Mi}}
          readinessProbe: {httpGet: {path: /uploads/healthz, port: http}, periodSeconds: 1, timeoutSeconds: 10}
          # A Service goes on sending for a moment to a Pod that is ending.
          lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: files, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: uploads}}
        - {name: files, persistentVolumeClaim: {claimName: uploads}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: uploads
spec:
  selector: {app: uploads}
  ports: [{port: 8080, targetPort: http}]
