apiVersion: apps/v1
kind: Deployment
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {note: a}}
    spec:
      serviceAccountName: web
      hostNetwork: true
      containers:
        - name: app
          image: "app:1"
          ports: [{containerPort: 8080}]
          env: [{name: A, value: a}, {name: B, value: b}, {name: C, value: c}]
          resources: {limits: {cpu: 1000m}}
        - {name: proxy, image: proxy}
---
apiVersion: apps/v1
kind: Deployment
spec:
  strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: DaemonSet
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 10%}}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: ReplicaSet
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: StatefulSet
spec:
  serviceName: db
  ordinals: {start: 1}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
---
apiVersion: apps/v1
kind: ControllerRevision
revision: 1
data: {spec: {replicas: 0, labels: {}}}
---
apiVersion: v1
kind: ReplicationController
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: batch/v1
kind: Job
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: task, image: "task:1"}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {labels: {team: a}}
spec:
  completions: 3
  completionMode: Indexed
  backoffLimitPerIndex: 1
  successPolicy: {rules: [{succeededCount: 2}]}
  podFailurePolicy:
    rules:
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
      - {action: FailJob, onExitCodes: {operator: In, values: [2]}}
  template: {metadata: {labels: {app: task}}, spec: {restartPolicy: Never, containers: [{name: task, image: "task:1"}]}}
---
apiVersion: batch/v1
kind: Job
spec:
  manualSelector: true
  selector: {matchLabels: {app: task}}
  template: {metadata: {labels: {app: task}}, spec: {restartPolicy: OnFailure, containers: [{name: task, image: "task:1"}]}}
---
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "0 * * * *"
  jobTemplate:
    metadata: {labels: {app: task}}
    spec:
      template: {spec: {restartPolicy: OnFailure, containers: [{name: task, image: "task:1"}]}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
spec: {maxReplicas: 10, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
spec:
  maxReplicas: 10
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  behavior: {scaleDown: {stabilizationWindowSeconds: 60, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
    - {type: ContainerResource, containerResource: {name: memory, container: app, target: {type: AverageValue, averageValue: 0.5Gi}}}
    - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: "1000"}}}
    - {type: External, external: {metric: {name: queue, selector: {matchLabels: {a: b}}}, target: {type: Value, value: "30"}}}
    - {type: Object, object: {describedObject: {apiVersion: v1, kind: Service, name: web}, metric: {name: hits}, target: {type: Value, value: 2k}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
