# Source: widgets/templates/crd.yaml
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.17.0
  name: widgets.example.test
spec:
  group: example.test
  names:
    categories: [all]
    kind: Widget
    listKind: WidgetList
    plural: widgets
    shortNames:
    - wd
    singular: widget
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          Widget asks for a server.

          It’s reconciled every `interval`.
        properties:
          apiVersion:
            description: 'The version of this object''s schema. More: see the
              conventions.'
            type: string
          kind:
            description: "The kind, in \"CamelCase\". \n It cannot be
              updated."
            type: string
          metadata:
            type: object
          spec:
            description: >-
              What the widget
              should be like.
            properties:
              features:
                properties:
                  alpha: {type: boolean}
                  beta: {type: boolean}
                  gamma: {type: boolean}
                  delta: {type: boolean}
                  epsilon: {type: boolean}
                  zeta: {type: boolean}
                  eta: {type: boolean}
                  theta: {type: boolean}
                  iota: {type: boolean}
                  kappa: {type: boolean}
                  lambda: {type: boolean}
                  mu: {type: boolean}
                  nu: {type: boolean}
                  xi: {type: boolean}
                  omicron: {type: boolean}
                  pi: {type: boolean}
                  rho: {type: boolean}
                  sigma: {type: boolean}
                  tau: {type: boolean}
                  upsilon: {type: boolean}
                  phi: {type: boolean}
                  chi: {type: boolean}
                  psi: {type: boolean}
                  omega: {type: boolean}
                type: object
              host:
                maxLength: 253
                minLength: 1
                pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              interval:
                default: 1h
                pattern: ^([0-9]{1,5}(h|m|s|ms)){1,4}$
                type: string
              limits:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?(\d+(\.\d*)?|\.\d+)([KMGT]i|[^\s\w]|[mkMGT])?$
                  x-kubernetes-int-or-string: true
                maxProperties: 8
                type: object
              listeners:
                items:
                  oneOf:
                  - required: [port]
                  - required: [socket]
                  properties:
                    name:
                      type: string
                    port:
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    protocol:
                      default: TCP
                      enum:
                      - TCP
                      - UDP
                      type: string
                    socket:
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                minItems: 1
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
                x-kubernetes-validations:
                - message: a listener needs a port or a socket
                  rule: self.all(l, has(l.port) || has(l.socket))
                - rule: self.all(l, !has(l.port) || l.port != 7)
                - rule: self.all(l, !has(l.port) || l.port != 9)
                - rule: self.all(l, !has(l.port) || l.port != 13)
                - rule: self.all(l, !has(l.port) || l.port != 19)
                - rule: self.all(l, !has(l.port) || l.port != 20)
                - rule: self.all(l, !has(l.port) || l.port != 21)
                - rule: self.all(l, !has(l.port) || l.port != 22)
                - rule: self.all(l, !has(l.port) || l.port != 23)
                - rule: self.all(l, !has(l.port) || l.port != 25)
                - rule: self.all(l, !has(l.port) || l.port != 53)
                - rule: self.all(l, !has(l.port) || l.port != 69)
                - rule: self.all(l, !has(l.port) || l.port != 79)
                - rule: self.all(l, !has(l.port) || l.port != 110)
                - rule: self.all(l, !has(l.port) || l.port != 111)
              owner:
                allOf:
                - required: [mail]
                not:
                  required: [phone]
                properties:
                  key: {type: string, format: byte}
                  mail: {type: string, pattern: '^(?:[\w.+-]+|\S)@[^@/]+?\.(?i:[a-z]{2,})\b$'}
                  phone: {type: string}
                  share: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1}
                  site: {type: string, format: uri}
                  tags: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                type: object
              peers:
                items:
                  properties:
                    address: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
                    quota: {type: integer, format: int64}
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              script:
                default: "#!/bin/sh\n\texit 0\u00A0\
                  \ # nothing"
                type: string
              settings:
                type: object
                x-kubernetes-preserve-unknown-fields: true
              since:
                format: date-time
                type: string
              zones:
                items:
                  type: string
                type: array
                x-kubernetes-list-type: set
            required:
            - host
            type: object
          status:
            properties:
              observedGeneration:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
