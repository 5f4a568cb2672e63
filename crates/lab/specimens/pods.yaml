# Valid objects that between them use most of the API. The probe varies them, one field at a time.
apiVersion: v1
kind: Pod
metadata: {labels: {app: web}, annotations: {note: a}}
spec:
  containers:
    - name: app
      image: registry.example.test:5000/app:1.2
      command: [/app]
      args: [--port, "8080"]
      ports: [{containerPort: 8080, name: http}]
      env:
        - {name: MODE, value: fast}
        - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: a}}}
        - {name: URL, valueFrom: {configMapKeyRef: {name: settings, key: a}}}
      envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: keys}}]
      resources: {limits: {cpu: "0.5", memory: 1024Mi}, requests: {cpu: 100m}}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      livenessProbe: {httpGet: {port: http, httpHeaders: [{name: Host, value: a}]}}
      readinessProbe: {tcpSocket: {port: 8080}}
      startupProbe: {grpc: {port: 9000}}
      lifecycle: {postStart: {exec: {command: ["true"]}}, preStop: {sleep: {seconds: 5}}}
      securityContext:
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
        appArmorProfile: {type: RuntimeDefault}
        seLinuxOptions: {level: s0}
      volumeMounts: [{name: scratch, mountPath: /scratch}]
  initContainers: [{name: setup, image: "busybox:latest", resources: {limits: {memory: 64Mi}}}]
  volumes: [{name: scratch}]
---
apiVersion: v1
kind: Pod
spec:
  automountServiceAccountToken: false
  containers: [{name: app, image: app}]
  imagePullSecrets: [{name: registry}]
  nodeSelector: {disk: ssd}
  hostAliases: [{ip: 192.0.2.1, hostnames: [a.example.test]}]
  dnsConfig: {nameservers: [192.0.2.53], options: [{name: ndots, value: "2"}]}
  securityContext: {runAsUser: 1000, sysctls: [{name: net.core.somaxconn, value: "1024"}]}
  readinessGates: [{conditionType: example.test/ready}]
  schedulingGates: [{name: example.test/wait}]
  os: {name: linux}
  resourceClaims: [{name: gpu, resourceClaimName: gpu}]
  tolerations:
    - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
---
apiVersion: v1
kind: Pod
metadata: {labels: {app: web, revision: "7"}}
spec:
  containers: [{name: app, image: "app@sha256:0000000000000000000000000000000000000000000000000000000000000000"}]
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [revision]}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: cache}}, matchLabelKeys: [revision]}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: host
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
            mismatchLabelKeys: [revision]
---
apiVersion: v1
kind: Pod
metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}}
spec:
  hostNetwork: true
  priorityClassName: system-node-critical
  tolerations: [{operator: Exists}]
  resources: {limits: {cpu: "4", memory: 4Gi}}
  initContainers:
    - {name: sidecar, image: "proxy:1", restartPolicy: Always, resources: {requests: {cpu: 250m}}}
    - {name: setup, image: "setup:1", resources: {requests: {cpu: 100m}}}
  containers:
    - name: app
      image: "app:1"
      ports: [{containerPort: 53, protocol: UDP}]
      resources: {requests: {cpu: "1"}}
      volumeMounts: [{name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
  volumes: [{name: token, secret: {secretName: token}}]
---
apiVersion: v1
kind: PodTemplate
template:
  spec:
    containers: [{name: app, image: "app:1", volumeDevices: [{name: claim, devicePath: /dev/a}]}]
    volumes:
      - {name: scratch, emptyDir: {sizeLimit: 0.5Gi}}
      - {name: host, hostPath: {path: /var/log}}
      - {name: settings, configMap: {name: settings, items: [{key: a, path: a}]}}
      - {name: keys, secret: {secretName: keys}}
      - {name: claim, persistentVolumeClaim: {claimName: data}}
      - {name: facts, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
      - {name: all, projected: {sources: [{serviceAccountToken: {path: token}}, {configMap: {name: a}}, {secret: {name: b}}]}}
      - {name: store, csi: {driver: store.example.test, volumeAttributes: {a: b}}}
      - {name: share, nfs: {server: nfs.example.test, path: /}}
      - {name: ebs, awsElasticBlockStore: {volumeID: vol-1}}
      - {name: disk, azureDisk: {diskName: a, diskURI: "https://disk.example.test/a"}}
      - {name: iscsi, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.test.example:a", lun: 1}}
      - {name: rbd, rbd: {monitors: [a], image: b}}
      - name: temporary
        ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
