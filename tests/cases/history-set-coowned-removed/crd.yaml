apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.test
spec:
  group: example.test
  scope: Namespaced
  names:
    kind: Widget
    plural: widgets
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              tags:
                type: array
                items:
                  type: string
                x-kubernetes-list-type: set
              sel:
                type: object
                additionalProperties:
                  type: string
                x-kubernetes-map-type: atomic
              m:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    a:
                      type: string
                    b:
                      type: string
              items:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - "n"
                - p
                items:
                  type: object
                  required:
                  - "n"
                  properties:
                    "n":
                      type: integer
                    p:
                      type: string
                      default: x
                    v:
                      type: string
              free:
                type: object
                x-kubernetes-preserve-unknown-fields: true
              size:
                type: integer
                default: 1
              o:
                type: object
                properties:
                  a:
                    type: string
                  b:
                    type: string
