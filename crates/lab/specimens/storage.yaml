apiVersion: v1
kind: PersistentVolumeClaim
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1.5Gi}}, selector: {matchLabels: {a: b}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: a}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {finalizers: [example.test/keep]}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {apiGroup: example.test, kind: Backup, name: a}}
---
apiVersion: v1
kind: PersistentVolume
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 2048Mi}, hostPath: {path: /data}, claimRef: {namespace: default, name: data}}
---
apiVersion: v1
kind: PersistentVolume
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Ti}
  csi: {driver: store.example.test, volumeHandle: a, volumeAttributes: {a: b}}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
provisioner: store.example.test
parameters: {type: ssd}
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
spec: {tokenRequests: [{audience: vault}]}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
spec: {drivers: [{name: store.example.test, nodeID: a, allocatable: {count: 8}}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
storageClassName: fast
capacity: 1024Gi
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
spec: {attacher: store.example.test, nodeName: a, source: {persistentVolumeName: data}}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
driverName: store.example.test
parameters: {iops: "3000"}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.example.test'"}}]
  config: [{opaque: {driver: gpu.example.test, parameters: {shared: false}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
spec:
  devices:
    requests: [{name: a, exactly: {deviceClassName: gpu}}, {name: b, firstAvailable: [{name: c, deviceClassName: gpu}]}]
    constraints: [{matchAttribute: gpu.example.test/model}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}]}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
spec:
  driver: gpu.example.test
  nodeName: a
  pool: {name: a, generation: 1, resourceSliceCount: 1}
  devices: [{name: a, attributes: {model: {string: a}}, capacity: {memory: {value: 1024Mi}}}]
