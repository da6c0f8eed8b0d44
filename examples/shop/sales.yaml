# Counts the orders once a minute.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: sales
spec:
  schedule: "* * * * *"
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, runAsUser: 999, runAsGroup: 999}
          containers:
            - name: count
              image: postgres:15
              command: [psql, --host=postgres, --command, "INSERT INTO sales SELECT now(), count(*) FROM orders"]
              envFrom: [{secretRef: {name: database}}]
              resources: {requests: {cpu: 50m, memory: 32Mi}}
