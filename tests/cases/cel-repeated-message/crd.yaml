apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.test
spec:
  group: example.test
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              a:
                type: integer
            type: object
            x-kubernetes-validations:
            - message: 'no'
              rule: 'false'
            - message: 'no'
              rule: 1 == 2
        type: object
    served: true
    storage: true
