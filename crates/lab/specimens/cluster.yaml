apiVersion: v1
kind: ConfigMap
metadata:
  labels: {app: web}
  annotations: {note: a}
  ownerReferences: [{apiVersion: v1, kind: Secret, name: a, uid: a, controller: false}]
data: {a: b, c: ""}
binaryData: {d: YQ==}
---
apiVersion: v1
kind: Secret
data: {a: YQ==, b: Yg==}
stringData: {b: c, d: e}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
immutable: true
data: {tls.crt: YQ==, tls.key: Yg==}
---
apiVersion: v1
kind: Namespace
metadata: {labels: {team: a}}
spec: {finalizers: [example.test/keep]}
---
apiVersion: v1
kind: ServiceAccount
secrets: [{name: token, namespace: default}]
imagePullSecrets: [{name: registry}]
---
apiVersion: v1
kind: LimitRange
metadata: {namespace: limited}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}, min: {memory: 64Mi}, default: {memory: 0.5Gi}}
    - {type: PersistentVolumeClaim, max: {storage: 10Gi}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {namespace: limited}
spec:
  hard: {pods: "1000", requests.cpu: "1.5"}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: Node
spec: {podCIDR: 10.1.0.0/24, taints: [{key: dedicated, value: web, effect: NoSchedule}]}
---
apiVersion: v1
kind: Event
involvedObject: {kind: Pod, name: a, namespace: default}
reason: Started
firstTimestamp: "2024-01-01T02:00:00+02:00"
---
apiVersion: events.k8s.io/v1
kind: Event
eventTime: "2024-01-01T00:00:00.000000Z"
regarding: {kind: Pod, name: a, namespace: default}
type: Normal
reason: Started
action: Start
reportingController: example.test/controller
reportingInstance: a
---
apiVersion: coordination.k8s.io/v1
kind: Lease
spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: "2024-01-01T00:00:00.500000-01:00"}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
handler: sandbox
overhead: {podFixed: {cpu: "0.25"}}
scheduling: {nodeSelector: {a: b}, tolerations: [{key: a, operator: Exists}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
roleRef: {kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: web}, {kind: User, name: a}, {kind: Group, name: b}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}
subjects: [{kind: ServiceAccount, name: web, namespace: default}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
spec:
  priorityLevelConfiguration: {name: workload-low}
  distinguisherMethod: {type: ByUser}
  rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: web, namespace: default}}]
      resourceRules: [{verbs: [get], apiGroups: [""], resources: [pods], namespaces: ["*"]}]
      nonResourceRules: [{verbs: [get], nonResourceURLs: [/healthz]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}}
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
spec:
  signerName: example.test/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIR01HNENBUUF3RERFS01BZ0dBMVVFQXd3QllUQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQQpCQ1BpL0hlZUlGQ0FuMWJ1cjZFMVdxdjhmS3E3L3Y1bnlEczJkWmIvMW9KbUhBa0NicE83RndGWktOenN4NHRyCjk1YzlkTm9kMWQvU1hDSFcxY2htOXpxZ0FEQUtCZ2dxaGtqT1BRUURBZ05JQURCRkFpRUEwWGhUSmFTQXhrM0kKck5tS0lWb2ZyYUZ4b0dLSGtvbHVuUlp0cFBrVjFBMENJQnMreTEvWTNiNTRtZ3VzRklRMTR2ODlJb292Qk4wbgpFeWtLUmgrc3BKMlcKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
