apiVersion: v1
kind: Service
spec: {selector: {app: web}, ports: [{name: http, port: 80}, {name: dns, port: 53, protocol: UDP, targetPort: dns}]}
---
apiVersion: v1
kind: Service
spec: {clusterIP: None, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
spec:
  type: NodePort
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}
---
apiVersion: v1
kind: Service
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: {app: web}
  ports: [{port: 443}]
  loadBalancerSourceRanges: [192.0.2.0/24]
---
apiVersion: v1
kind: Service
spec: {type: ExternalName, externalName: db.example.test}
---
apiVersion: v1
kind: Service
spec: {externalIPs: [192.0.2.9], ipFamilyPolicy: PreferDualStack, ports: [{port: 80}]}
---
apiVersion: v1
kind: Endpoints
subsets:
  - addresses: [{ip: 192.0.2.2}, {ip: 192.0.2.1, targetRef: {kind: Pod, name: a}}]
    ports: [{name: b, port: 81}, {name: a, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
addressType: IPv4
ports: [{port: 80}]
endpoints: [{addresses: [192.0.2.1], conditions: {ready: true}, hints: {forZones: [{name: a}]}}, {addresses: [192.0.2.2]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
spec:
  ingressClassName: web
  defaultBackend: {resource: {apiGroup: example.test, kind: Bucket, name: assets}}
  tls: [{hosts: [a.example.test], secretName: tls}]
  rules:
    - host: a.example.test
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
spec: {controller: example.test/ingress, parameters: {apiGroup: example.test, kind: Settings, name: a}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
spec:
  podSelector: {matchLabels: {app: web}}
  ingress: [{from: [{podSelector: {}}, {ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/28]}}], ports: [{port: 80}]}]
  egress: [{to: [{namespaceSelector: {}}], ports: [{port: 53, protocol: UDP}]}]
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: 192.0.2.7}
spec: {parentRef: {resource: services, namespace: default, name: web}}
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
spec: {cidrs: [10.200.0.0/24]}
