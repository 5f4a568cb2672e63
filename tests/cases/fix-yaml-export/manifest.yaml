apiVersion: apps/v1
kind: Deployment
metadata:
  name: yaml-export
  namespace: default
  creationTimestamp: null
spec:
  strategy: {}
  selector:
    matchLabels: {app: a}
  template:
    metadata:
      creationTimestamp: null
      labels: {app: a}
    spec:
      containers:
      - name: a # the app
        image: a:1
        ports: []
        env:
        - name: EMPTY
          value: ""
        resources:
          limits:
            cpu: 0.5
            memory: 2048Mi
      securityContext:
status: {}
