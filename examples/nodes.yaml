# The nodes of one small cluster, with a Pod, for the plans in examples/plans.
apiVersion: v1
kind: Node
metadata:
  name: control-1
  labels: {kubernetes.io/hostname: control-1, node-role.kubernetes.io/controlplane: "true"}
  annotations: {node.alpha.kubernetes.io/ttl: "0"}
status:
  addresses:
  - {type: InternalIP, address: 10.0.0.2}
  conditions:
  - {type: Ready, status: "True"}
  nodeInfo: {kubeletVersion: v1.34.3}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {kubernetes.io/hostname: worker-1, node-role.kubernetes.io/worker: "true"}
  annotations: {node.alpha.kubernetes.io/ttl: "0"}
status:
  addresses:
  - {type: InternalIP, address: 10.0.0.3}
  conditions:
  - {type: Ready, status: "True"}
  nodeInfo: {kubeletVersion: v1.34.3}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-2
  labels: {kubernetes.io/hostname: worker-2, node-role.kubernetes.io/worker: "true"}
  annotations: {node.alpha.kubernetes.io/ttl: "0"}
status:
  addresses:
  - {type: InternalIP, address: 10.0.0.4}
  conditions:
  - {type: Ready, status: "True"}
  nodeInfo: {kubeletVersion: v1.34.3}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-3
  labels: {kubernetes.io/hostname: worker-3, node-role.kubernetes.io/worker: "true"}
  annotations: {node.alpha.kubernetes.io/ttl: "0"}
status:
  addresses:
  - {type: InternalIP, address: 10.0.0.9}
  conditions:
  - {type: Ready, status: "True"}
  nodeInfo: {kubeletVersion: v1.34.3}
---
apiVersion: v1
kind: Pod
metadata: {name: toolbox, namespace: default}
spec:
  nodeName: worker-1
  containers:
  - {name: shell, image: busybox}
