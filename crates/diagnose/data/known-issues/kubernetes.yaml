- id: kubernetes-crd-needed-while-planning
  resources: [kubernetes_manifest]
  error: 'no matches for kind "[A-Za-z0-9]+" in group|CRD may not be installed\)[:. ]*$'
  owner: provider
  what: the provider needs the CRD while planning, and the cluster does not have it yet
  why: The plan is built from the kind's schema, which comes from the cluster. `depends_on` does not delay planning.
  workaround: Install the CRD in an earlier run, with `-target` or from a separate configuration. If it is installed, check the spelling of `apiVersion` and `kind`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1367
  example: 'API did not recognize GroupVersionKind from manifest (CRD may not be installed): no matches for kind "Widget" in group "example.com"'

- id: kubernetes-dial-to-localhost
  error: 'http://localhost/(api|version)[^ ]* dial tcp'
  owner: provider
  what: the provider has no cluster address and falls back to `localhost`
  why: Settings that are unknown while planning count as empty. Since 2.0.0 the provider does not read `KUBECONFIG` or `~/.kube/config` by default.
  workaround: Set `host` or `config_path` in the provider block. If they come from a cluster that has a change pending, apply that change in an earlier run.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1479
  example: 'Get "http://localhost/api/v1/namespaces/shop": dial tcp 127.0.0.1:80: connect: connection refused'

- id: kubernetes-no-client-config
  resources: [kubernetes_manifest, kubernetes_resource, kubernetes_resources]
  error: 'cannot create (REST|discovery|dynamic) client: no client config|Failed to construct REST client[:. ]*$'
  owner: provider
  what: the provider must reach the cluster while planning, and its settings are missing or not known yet
  why: '`kubernetes_manifest` asks the cluster for the schema of each object before it can plan.'
  workaround: Configure the provider with values that are known while planning. If the same run creates the cluster, create it in an earlier run.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1775
  example: 'Failed to construct REST client: cannot create REST client: no client config'

- id: kubernetes-eks-token-expired
  error: '(^|: )Unauthorized|the server has asked for the client to provide credentials'
  report: 'data\.aws_eks_cluster_auth\.'
  owner: configuration
  what: the cluster refuses the token from `aws_eks_cluster_auth`, which lasts only 15 minutes
  why: The token is read once and is not renewed. A saved plan or a long apply outlives it.
  workaround: Replace `token` with an `exec` block that runs `aws eks get-token`. If a fresh token fails too, check that the IAM identity has access to the cluster.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1131
  example: 'Failed to update deployment: Unauthorized'

- id: kubernetes-identity-empty-in-state
  error: 'Unexpected Identity Change|unexpectedly returned a different identity'
  report: 'cty\.NullVal'
  since: "2.37.0"
  fixed: "3.2.1"
  owner: provider
  what: the state holds an empty identity for the object, and the provider takes filling it in for a change
  why: A create that fails or times out saves the object without its identity.
  workaround: Remove the resource from the state with `terraform state rm`, then import it again.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2779
  example: 'Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity then the previously stored one. Current Identity: cty.ObjectVal(map[string]cty.Value{"api_version":cty.NullVal(cty.String)})'

- id: kubernetes-token-secret-before-account
  resources: [kubernetes_secret, kubernetes_secret_v1]
  error: 'Root (resource|object) was present, but now absent'
  report: 'kubernetes\.io/service-account-token'
  owner: cluster
  what: Kubernetes deletes a token Secret whose ServiceAccount does not exist yet
  why: A `secret` block that refers to the Secret makes Terraform create the Secret first.
  workaround: Create the ServiceAccount first, in the same namespace. Remove its `secret` block, and refer to the account in the Secret's annotation.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1537
  example: 'Provider produced inconsistent result after apply: Root object was present, but now absent.'

- id: kubernetes-default-secret-never-appears
  resources: ['kubernetes_service_account*', 'kubernetes_default_service_account*']
  error: 'Waiting for default secret of .* to appear'
  fixed: "2.13.0"
  owner: provider
  what: the provider waits for a token Secret that Kubernetes 1.24 and later no longer create
  workaround: Create the ServiceAccount with `kubernetes_manifest`. If you need a token, create a Secret of type `kubernetes.io/service-account-token` for it.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1724
  example: 'Waiting for default secret of "shop/deployer" to appear'

- id: kubernetes-default-secret-name-empty
  error: 'default_secret_name"? is no longer applicable'
  since: "2.13.0"
  owner: cluster
  what: Kubernetes 1.24 and later create no token Secret for a ServiceAccount, so `default_secret_name` is empty
  workaround: Create a Secret of type `kubernetes.io/service-account-token` for the account, and use its name in place of `default_secret_name`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1724
  example: '"default_secret_name" is no longer applicable for Kubernetes v1.24.0 and above'

- id: kubernetes-ingress-beta-api-removed
  resources: [kubernetes_ingress]
  error: 'could not find the requested resource \([a-z]+ ingresses\.extensions'
  owner: configuration
  what: '`kubernetes_ingress` uses `extensions/v1beta1`, which Kubernetes 1.22 removed'
  workaround: Use `kubernetes_ingress_v1`, which needs provider 2.7.0. Rewrite each `backend` with a `service` block.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1386
  example: 'Failed to create Ingress ''shop/web'' because: the server could not find the requested resource (post ingresses.extensions)'

- id: kubernetes-exec-v1alpha1-removed
  error: 'exec plugin: invalid apiVersion "?client\.authentication\.k8s\.io/v1alpha1'
  since: "2.17.0"
  owner: configuration
  what: the provider's Kubernetes client no longer accepts `v1alpha1` for credential plugins
  workaround: Use `client.authentication.k8s.io/v1beta1` in the `exec` block or the kubeconfig. Update the plugin too, for example the AWS CLI.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1969
  example: 'Failed to configure client: exec plugin: invalid apiVersion "client.authentication.k8s.io/v1alpha1"'

- id: kubernetes-manifest-status-forbidden
  resources: [kubernetes_manifest]
  error: 'status. attribute key is not allowed in manifest'
  owner: provider
  what: the manifest has a top-level `status`, which the provider refuses on purpose
  why: Only the cluster writes `status`, but many published CRDs include an empty one.
  workaround: Remove `status` from the manifest. For a downloaded document, filter that key out with a `for` expression.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1428
  example: 'Forbidden attribute key in "manifest" value: ''status'' attribute key is not allowed in manifest configuration'

- id: kubernetes-crd-list-forbidden
  resources: [kubernetes_manifest, kubernetes_resource, kubernetes_resources]
  error: 'among available CRDs:.*forbidden|cannot list resource "customresourcedefinitions"'
  owner: provider
  what: the provider lists all CRDs to find the schema of any kind, and this user may not list them
  workaround: Grant `list` on `customresourcedefinitions` with a ClusterRole. For a built-in kind, you can use its typed resource instead.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1665
  example: 'Plugin error: failed to determine resource type ID: failed to look up GVK [/v1, Kind=ConfigMap] among available CRDs: customresourcedefinitions.apiextensions.k8s.io is forbidden'

- id: kubernetes-manifest-final-type-differs
  resources: [kubernetes_manifest]
  error: '\.object: wrong final value type'
  owner: provider
  what: the cluster returned a field with other keys than planned, and the CRD gives no fixed schema for that field
  why: The provider takes the type of such a field from the manifest. One added or dropped key then changes the type.
  workaround: Compare the stored object with the manifest. Write the field as it is stored, or list it in `computed_fields`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1545
  example: 'Provider produced inconsistent result after apply: .object: wrong final value type: incorrect object attributes'

- id: kubernetes-manifest-string-data-dropped
  resources: [kubernetes_manifest]
  error: '\.object\.stringData: was .*but now null'
  owner: cluster
  what: Kubernetes moves a Secret's `stringData` into `data` and never returns it
  workaround: Use `kubernetes_secret_v1`, or write the values under `data` with `base64encode`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes-alpha/issues/257
  example: 'Provider produced inconsistent result after apply: .object.stringData: was cty.MapVal(map[string]cty.Value{"mode":cty.StringVal("demo")}), but now null'

- id: kubernetes-manifest-finalizer-added
  resources: [kubernetes_manifest]
  error: 'inconsistent result after apply: \.object\.metadata\.finalizers'
  owner: cluster
  what: a controller changes `metadata.finalizers`, and the plan did not allow for that
  workaround: Write the controller's finalizer into `metadata.finalizers`, or add that path to `computed_fields`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1442
  example: 'Provider produced inconsistent result after apply: .object.metadata.finalizers: was null, but now cty.ListVal([]cty.Value{cty.StringVal("example.com/cleanup")})'

- id: kubernetes-manifest-duration-rewritten
  resources: [kubernetes_manifest]
  error: 'inconsistent result after apply: \.object[^ ]*: was cty\.StringVal\("[0-9][0-9hms.]*[hms]"\), but now cty\.StringVal\("([0-9]+h)?[0-9]+m[0-9]+s"\)'
  owner: cluster
  what: the cluster rewrote a duration, such as `1h` to `1h0m0s`, and the provider compares durations as text
  workaround: Write the duration exactly as the cluster returns it, or list the field in `computed_fields`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1530
  example: 'Provider produced inconsistent result after apply: .object.spec.renewBefore: was cty.StringVal("48h"), but now cty.StringVal("48h0m0s")'

- id: kubernetes-moved-to-v1-unsupported
  error: 'Move Resource State Not Supported|does not support moving resource state across resource types'
  owner: provider
  what: the provider cannot move state from one resource type to another, even to its `_v1` form
  workaround: Replace the `moved` block with an `import` block for the new address and a `removed` block with `destroy = false` for the old one.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2812
  example: 'Move Resource State Not Supported: The "kubernetes_secret_v1" resource type does not support moving resource state across resource types.'

- id: kubernetes-manifest-free-form-field-replaces
  resources: [kubernetes_manifest]
  error: 'plan replaces: \.(manifest|object)\.spec[.\[]'
  since: "2.11.0"
  fixed: "2.33.0"
  owner: provider
  what: any change inside a field that the CRD marks `x-kubernetes-preserve-unknown-fields` forces replacement
  workaround: If you cannot upgrade, do not apply this plan to an object that holds data. Manage the object with `kubectl_manifest` instead.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1928
  example: 'plan replaces: .manifest.spec.values'

- id: kubernetes-manifest-api-version-gone-from-state
  resources: [kubernetes_manifest]
  error: 'failed to determine resource GVK: cannot select exact GV from REST mapper'
  owner: provider
  what: the state holds an API version that the cluster no longer serves
  why: The provider reads the state before the manifest, so editing `apiVersion` is not enough.
  workaround: Change `apiVersion` to one that is served. Then run `terraform state rm` and import the object with that version.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2761
  example: 'Plugin error: The plugin returned an unexpected error from plugin.(*GRPCProvider).UpgradeResourceState: rpc error: code = Unknown desc = failed to determine resource GVK: cannot select exact GV from REST mapper'

- id: kubernetes-manifest-field-manager-conflict
  resources: [kubernetes_manifest]
  error: 'field manager conflict when trying to apply the manifest|Apply failed with [0-9]+ conflicts?: conflicts? with'
  owner: cluster
  what: another client owns a field that the manifest sets to a different value
  workaround: Leave the field out if a controller manages it. Otherwise take it over with `field_manager { force_conflicts = true }`, which needs provider 2.5.0.
  link: https://github.com/hashicorp/terraform-provider-kubernetes-alpha/issues/145
  example: 'There was a field manager conflict when trying to apply the manifest for "shop/web": Apply failed with 1 conflict: conflict with "kubectl-edit" using apps/v1: .spec.replicas'

- id: kubernetes-manifest-wait-timeout-loses-object
  resources: [kubernetes_manifest]
  error: 'Terraform timed out waiting on the operation to complete'
  fixed: "2.23.0"
  owner: provider
  what: the wait timed out, and the provider does not save the object that it has already created
  why: The next apply tries to create the object again and finds that it exists.
  workaround: Find out why the object is not ready. Import it or delete it before the next apply.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1455
  example: 'Operation timed out: Terraform timed out waiting on the operation to complete'

- id: kubernetes-manifest-already-exists
  resources: [kubernetes_manifest]
  error: 'Cannot create resource that already exists'
  since: "2.5.0"
  owner: configuration
  what: the object is in the cluster but not in the state, and the provider does not take over existing objects
  workaround: Import the object, or delete it from the cluster. Check that no two resources describe the same object.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/pull/1390
  example: 'Cannot create resource that already exists: resource "shop/web" already exists'

- id: kubernetes-aws-auth-already-exists
  resources: [kubernetes_config_map, kubernetes_config_map_v1]
  error: 'configmaps "aws-auth" already exists'
  owner: cluster
  what: EKS has already created `aws-auth`, as it does for a managed node group or a Fargate profile
  workaround: Import the ConfigMap, or manage only its entries with `kubernetes_config_map_v1_data`. Keep the node roles that EKS put there.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1720
  example: 'configmaps "aws-auth" already exists'

- id: kubernetes-aws-auth-not-there-yet
  resources: [kubernetes_config_map_v1_data]
  error: 'The configmap "aws-auth" does not exist'
  since: "2.10.0"
  owner: cluster
  what: '`kubernetes_config_map_v1_data` only edits an existing ConfigMap, and EKS has not created `aws-auth`'
  workaround: Make the resource depend on a managed node group or a Fargate profile. If the cluster has neither, create the ConfigMap yourself.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1720
  example: 'The ConfigMap "aws-auth" does not exist'

- id: kubernetes-namespace-stuck-terminating
  resources: [kubernetes_namespace, kubernetes_namespace_v1]
  error: 'context deadline exceeded|waiting for resource to be gone \(last state: ''Terminating'''
  report: 'kubernetes_namespace[^ ]*: Still destroying'
  owner: cluster
  what: the namespace is still `Terminating` when the delete timeout ends
  why: Kubernetes waits for every object in the namespace. A finalizer whose controller is gone blocks it for ever.
  workaround: Run `kubectl describe` on the namespace to see what is left in it. Destroy those objects before their controllers and the nodes.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/335
  example: 'context deadline exceeded'

- id: kubernetes-claim-never-bound
  resources: ['kubernetes_persistent_volume_claim*']
  error: 'context deadline exceeded|waiting for state to become ''Bound'''
  report: 'WaitForFirstConsumer|waiting for first consumer'
  owner: configuration
  what: the provider waits for the claim to be bound, and the storage class binds it only when a Pod uses it
  workaround: Set `wait_until_bound = false` on the claim.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1986
  example: 'client rate limiter Wait returned an error: context deadline exceeded'

- id: kubernetes-cron-job-beta-api-removed
  resources: [kubernetes_cron_job]
  error: 'the server could not find the requested resource($|[.:]| \([a-z]+ cronjobs)'
  report: 'kubernetes_cron_job[".]'
  owner: configuration
  what: '`kubernetes_cron_job` uses `batch/v1beta1`, which Kubernetes 1.25 removed'
  workaround: Use `kubernetes_cron_job_v1`, which needs provider 2.7.0. Import a CronJob that already exists.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2075
  example: 'the server could not find the requested resource'

- id: kubernetes-manifest-prior-state-misfits
  resources: [kubernetes_manifest]
  error: 'Failed to update proposed state from prior state'
  owner: provider
  what: the provider copies a value from the state into the plan, and its type does not fit there
  why: This often happens when a list with free-form items has another length in the cluster.
  workaround: Compare the stored object with the manifest. Write the items that the cluster added into the manifest.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2487
  example: 'Failed to update proposed state from prior state: AttributeName("spec"): can''t use tftypes.Tuple[tftypes.String, tftypes.String] as tftypes.Tuple[tftypes.String]'

- id: kubernetes-manifest-nested-list-panic
  cause: nested-tuple-length
  resources: [kubernetes_manifest]
  error: 'panic: ElementKeyInt\(0\): can''t use tftypes\.'
  since: "2.30.0"
  owner: provider
  what: the provider crashes on a list of one item that holds a longer or empty list with free-form items
  workaround: Pin provider 2.29.0, or manage this object with `kubectl_manifest`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2778
  example: 'panic: ElementKeyInt(0): can''t use tftypes.Object["params":tftypes.Tuple[tftypes.String, tftypes.String]] as tftypes.Object["params":tftypes.Tuple[tftypes.String]]'

- id: kubernetes-manifest-uneven-lists-panic
  cause: nested-tuple-length
  resources: [kubernetes_manifest]
  error: 'panic: ElementKeyInt\([0-9]+\): can''t use tftypes\.'
  since: "2.8.0"
  fixed: "2.22.0"
  owner: provider
  what: the provider gives nested lists of different lengths one type, and crashes
  workaround: Manage this object with `kubectl_manifest` until you can upgrade.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/pull/2164
  example: 'panic: ElementKeyInt(1): can''t use tftypes.Object["rules":tftypes.Tuple[tftypes.String]] as tftypes.Object["rules":tftypes.Tuple[tftypes.String, tftypes.String]]'

- id: kubernetes-manifest-mixed-list-panic
  resources: [kubernetes_manifest]
  error: 'lists must only contain one type of element'
  fixed: "2.8.0"
  owner: provider
  what: the provider crashes on a list whose items have different types, such as one port as a number and one as a name
  workaround: Give every item of the list the same fields, with values of the same types.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1576
  example: 'panic: lists must only contain one type of element, saw tftypes.Object["port":tftypes.Number] and tftypes.Object["port":tftypes.String]'

- id: kubernetes-identity-schemas-missing
  error: 'GetResourceIdentitySchemas Not Implemented'
  since: "2.37.0"
  fixed: "2.37.1"
  owner: provider
  what: this release lacks a call that Terraform 1.12.1 and later need to load the provider
  workaround: Pin provider 2.36.0 if you cannot upgrade.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2732
  example: 'Failed to load plugin schemas: GetResourceIdentitySchemas Not Implemented: A GetResourceIdentitySchemas call was received by the provider'

- id: kubernetes-built-in-toleration-never-settles
  resources: ['kubernetes_deployment*', 'kubernetes_stateful_set*', kubernetes_daemonset, kubernetes_daemon_set_v1, 'kubernetes_job*', 'kubernetes_cron_job*', 'kubernetes_replication_controller*']
  error: 'plan updates: .*\.toleration'
  report: 'node\.kubernetes\.io/(not-ready|unreachable|unschedulable|memory-pressure|disk-pressure|network-unavailable|pid-pressure)'
  fixed: "2.38.0"
  owner: provider
  what: the provider drops tolerations for built-in taints when it reads the object, so every plan adds them again
  workaround: Add the template's `toleration` to `ignore_changes` until you can upgrade.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2376
  example: 'plan updates: .spec[0].template[0].spec[0].toleration[0].key'

- id: kubernetes-provider-arguments-conflict
  error: '"(host|username|password|insecure|client_certificate|client_key|cluster_ca_certificate)": conflicts with'
  since: "2.21.0"
  fixed: "2.21.1"
  owner: provider
  what: this release refuses provider arguments that other releases accept together
  workaround: Keep one way to log in, and remove the arguments for the others.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2133
  example: 'Conflicting configuration arguments: "host": conflicts with config_path'

- id: kubernetes-template-namespace-replaces
  resources: ['kubernetes_cron_job*', 'kubernetes_stateful_set*', kubernetes_daemonset, kubernetes_daemon_set_v1]
  error: 'plan replaces: .*template(\[0\])?\.metadata(\[0\])?\.namespace'
  since: "2.25.0"
  fixed: "2.25.2"
  owner: provider
  what: this release adds `namespace` to the template's metadata, and its default value forces replacement
  workaround: Do not apply the plan. Pin provider 2.24.0 if you cannot upgrade.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2385
  example: 'plan replaces: .spec[0].job_template[0].metadata[0].namespace'

- id: kubernetes-secret-placeholder-planned
  resources: ['kubernetes_secret*', 'kubernetes_config_map*']
  error: 'inconsistent final plan: \.(data|binary_data)'
  report: 'binary_data *= *\{[^}]*= *""'
  owner: provider
  what: the plan takes the empty placeholder in the data source's `binary_data` for the real value
  why: The data source is read only during apply. Until then Terraform uses what its configuration says.
  workaround: Remove `binary_data` from the data source and use its `data`. For real binary content, create the Secret that it reads in an earlier run.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2518
  example: 'Provider produced inconsistent final plan: .data: inconsistent values for sensitive attribute'

- id: kubernetes-manifest-wait-condition-panic
  resources: [kubernetes_manifest]
  error: 'panic: interface conversion: interface \{\} is nil'
  report: 'ConditionsWaiter'
  since: "2.12.0"
  fixed: "2.18.1"
  owner: provider
  what: the provider crashes when it waits for a condition and the object has no `status.conditions` yet
  workaround: Remove the `condition` from `wait` until you can upgrade. Import the object if the crash left it out of the state.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1852
  example: 'panic: interface conversion: interface {} is nil, not []interface {}'

- id: kubernetes-manifest-webhook-refuses-dry-run
  resources: [kubernetes_manifest]
  error: 'admission webhook "[^"]*" does not support dry run'
  owner: cluster
  what: the provider plans a kind without a schema by a dry run, and an admission webhook does not accept dry runs
  workaround: 'Give the CRD a schema. Or declare `sideEffects: None` or `NoneOnDryRun` on the webhook, if that is true of it.'
  link: https://github.com/hashicorp/terraform-provider-kubernetes-alpha/issues/215
  example: 'Dry-run failed for non-structured resource: A dry-run apply was performed for this resource but was unsuccessful: admission webhook "check.example.com" does not support dry run'

- id: kubernetes-default-token-not-found
  resources: ['kubernetes_service_account*', 'kubernetes_default_service_account*']
  error: 'Failed to discover the default service account token'
  fixed: "2.9.0"
  owner: provider
  what: the provider accepts only a token Secret that was made within three seconds of the ServiceAccount, and finds none
  workaround: Read the token Secret by its name with the `kubernetes_secret` data source.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/pull/1634
  example: 'Failed to discover the default service account token: Unable to find any service accounts tokens which could have been the default one'

- id: kubernetes-ephemeral-volume-replaces
  resources: ['kubernetes_deployment*', 'kubernetes_stateful_set*', kubernetes_daemonset, kubernetes_daemon_set_v1]
  error: 'plan replaces: .*\.template.*\.ephemeral(\[0\])?\.volume_claim_template'
  owner: provider
  what: the provider treats the claim template of an ephemeral volume as unchangeable, and replaces the whole workload
  workaround: Change the claim template with `kubectl` first, then make the configuration match it.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2917
  example: 'plan replaces: .spec[0].template[0].spec[0].volume[0].ephemeral[0].volume_claim_template[0].spec[0].storage_class_name'

- id: kubernetes-taint-on-deleted-node
  resources: [kubernetes_node_taint]
  error: 'nodes "[^"]+" not found'
  report: 'kubernetes_node_taint'
  fixed: "2.30.0"
  owner: provider
  what: the tainted node is gone, and the provider fails instead of forgetting the taint
  workaround: Remove the taint from the state with `terraform state rm`.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2466
  example: 'nodes "worker-3" not found'

- id: kubernetes-manifest-fraction-refused
  resources: [kubernetes_manifest]
  error: 'inexact float approximation when converting number value'
  fixed: "2.11.0"
  owner: provider
  what: the provider refuses a fraction, such as 0.1, that has no exact binary form
  link: https://github.com/hashicorp/terraform-provider-kubernetes/pull/1661
  example: '[AttributeName("spec").AttributeName("ratio")] inexact float approximation when converting number value'

- id: kubernetes-manifest-decode-null
  error: 'unexpected type: <nil> for value'
  since: "2.28.0"
  fixed: "2.28.1"
  owner: provider
  what: '`manifest_decode` and `manifest_decode_multi` cannot decode a null value'
  workaround: Use `yamldecode` on each document, or remove the null values.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/pull/2461
  example: 'Error in function call: failed to decode: unexpected type: <nil> for value <nil>'

- id: kubernetes-manifest-not-implemented
  resources: [kubernetes_manifest]
  error: 'combined provider does not implement the requested resource type'
  since: "2.25.0"
  fixed: "2.25.1"
  owner: provider
  what: this release does not tell Terraform that it has `kubernetes_manifest`
  workaround: Pin provider 2.24.0 if you cannot upgrade.
  link: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2383
  example: 'Resource Not Implemented: The combined provider does not implement the requested resource type'
