apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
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
              s: {type: string}
              d: {type: string, default: kept}
              keyed:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}}}
              set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              inner:
                type: object
                properties:
                  set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              sets:
                type: object
                additionalProperties: {type: array, x-kubernetes-list-type: set, items: {type: string}}
