# These would change the server, or make it call out, so they are only ever sent as dry runs.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
webhooks:
  - name: a.example.test
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {namespace: default, name: hook}, caBundle: YQ==}
    rules: [{operations: [CREATE], apiGroups: [example.test], apiVersions: [v1], resources: [widgets]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
webhooks:
  - name: a.example.test
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://hook.example.test/"}
    matchConditions: [{name: all, expression: "true"}]
    rules: [{operations: [CREATE], apiGroups: [example.test], apiVersions: [v1], resources: [widgets]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [example.test], apiVersions: [v1], resources: [widgets]}]}
  variables: [{name: a, expression: "1"}]
  validations: [{expression: "true"}]
  auditAnnotations: [{key: a, valueExpression: "'a'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
spec:
  policyName: a
  validationActions: [Deny]
  paramRef: {name: a, parameterNotFoundAction: Deny}
  matchResources: {excludeResourceRules: [{operations: [CREATE], apiGroups: [example.test], apiVersions: [v1], resources: [widgets]}]}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.example.test}
spec: {group: example.test, version: v1, groupPriorityMinimum: 100, versionPriority: 10, service: {namespace: default, name: api}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: default, name: hook}}}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      schema:
        openAPIV3Schema:
          type: object
          description: ""
          required: []
          properties:
            metadata: {type: object, properties: {}}
            spec:
              type: object
              x-kubernetes-validations: [{rule: "true", message: ""}]
              properties:
                size: {type: integer, minimum: 0, maximum: 1.5e+3, exclusiveMinimum: false, default: 0, nullable: false}
                tags: {type: array, uniqueItems: false, minItems: 0, items: {type: string, format: "", enum: [""]}}
                extra: {type: object, default: {}, additionalProperties: {type: string, pattern: ""}}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], x-kubernetes-embedded-resource: false}
