- id: kubectl-parsed-body-stale
  resources: [kubectl_manifest]
  error: 'inconsistent final plan: \.(yaml_body_parsed|yaml_incluster)|\.yaml_body_parsed: was'
  fixed: "1.15.0"
  owner: provider
  what: the provider leaves the old `yaml_body_parsed` and `yaml_incluster` in the plan when `yaml_body` is unknown
  workaround: Apply again, now that the values in `yaml_body` are known.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/87
  example: 'Provider produced inconsistent final plan: .yaml_body_parsed: was cty.StringVal("size: 1"), but now cty.StringVal("size: 2")'

- id: kubectl-fork-parsed-body-stale
  resources: [kubectl_manifest]
  error: 'inconsistent final plan: \.(yaml_body_parsed|yaml_incluster)|\.yaml_body_parsed: was'
  report: 'alekc/kubectl'
  since: "2.0.0"
  fixed: "2.0.3"
  owner: provider
  what: the provider leaves the old `yaml_body_parsed` and `yaml_incluster` in the plan when `yaml_body` is unknown
  workaround: Apply again, now that the values in `yaml_body` are known.
  link: https://github.com/alekc/terraform-provider-kubectl/pull/46
  example: 'Provider produced inconsistent final plan: .yaml_incluster: inconsistent values for sensitive attribute'

- id: kubectl-dial-to-localhost
  error: 'http://localhost/(api|version)[^ ]* dial tcp'
  owner: provider
  what: the provider has no usable cluster settings and falls back to `localhost`
  why: The provider loads `~/.kube/config` by default, and a missing file makes it drop the other settings. Unknown settings count as empty.
  workaround: Set `load_config_file = false` when you give `host` and credentials. If they come from a cluster that has a change pending, apply that change in an earlier run.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/229
  example: 'failed to create kubernetes rest client for read of resource: Get "http://localhost/api?timeout=32s": dial tcp [::1]:80: connect: connection refused'

- id: kubectl-documents-unknown-while-planning
  resources: [kubectl_manifest]
  error: 'Invalid (for_each|count) argument.*cannot be determined until apply|"(for_each|count)" (value|map|set) .*cannot be determined until apply'
  report: 'data\.kubectl_(path|file)_documents\.'
  owner: terraform
  what: the data source that splits the documents is read only during apply, so Terraform cannot count them
  workaround: Remove `depends_on` from the data source and from the modules around it. Pass values that are not known yet in `yaml_body`, not to the data source.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/61
  example: 'Invalid count argument: The "count" value depends on resource attributes that cannot be determined until apply'

- id: kubectl-kind-not-served
  resources: [kubectl_manifest]
  error: 'isn''t valid for cluster, check the APIVersion and Kind'
  owner: configuration
  what: the provider does not find this `apiVersion` and `kind` among those that the cluster serves
  workaround: For a custom kind, check its spelling and make the resource depend on whatever installs the CRD. For a built-in kind, check the provider's address and credentials.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/56
  example: 'web failed to create kubernetes rest client for update of resource: resource [example.com/v1/Widget] isn''t valid for cluster, check the APIVersion and Kind fields are valid'

- id: kubectl-fork-empty-settings-refused
  error: 'invalid provider configuration: .*no configuration has been provided'
  since: "2.3.0"
  owner: provider
  what: alekc/kubectl refuses cluster settings that are empty or not known yet while planning
  workaround: Create the cluster in an earlier run. Or set `lazy_load = true` in the provider block, which needs provider 2.4.0.
  link: https://github.com/alekc/terraform-provider-kubectl/issues/283
  example: 'invalid provider configuration: invalid configuration: no configuration has been provided, try setting KUBERNETES_MASTER environment variable'

- id: kubectl-annotation-too-long
  resources: [kubectl_manifest]
  error: 'metadata\.annotations: Too long'
  owner: cluster
  what: a client-side apply stores the whole manifest in an annotation, and this one is over the 256 KiB limit
  workaround: Set `server_side_apply = true`.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/188
  example: 'widgets.example.com failed to run apply: CustomResourceDefinition.apiextensions.k8s.io "widgets.example.com" is invalid: metadata.annotations: Too long: must have at most 262144 bytes'

- id: kubectl-server-side-conflict
  resources: [kubectl_manifest]
  error: 'Apply failed with [0-9]+ conflicts?: conflicts? with'
  owner: cluster
  what: another client, or an earlier client-side apply, owns a field that the manifest sets to a different value
  workaround: Leave the field out if a controller manages it. Otherwise set `force_conflicts = true`, which needs provider 1.14.0.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/139
  example: 'shop/web failed to run apply: Apply failed with 1 conflict: conflict with "kubectl-edit" using apps/v1: .spec.replicas'

- id: kubectl-exec-v1-unsupported
  error: 'exec plugin: invalid apiVersion "client\.authentication\.k8s\.io/v1"'
  fixed: "1.17.0"
  owner: provider
  what: the provider's Kubernetes client is too old for `v1` credential plugins
  workaround: Set `api_version` to `client.authentication.k8s.io/v1beta1`.
  link: https://github.com/gavinbunney/terraform-provider-kubectl/issues/220
  example: 'failed to configure: exec plugin: invalid apiVersion "client.authentication.k8s.io/v1"'

- id: kubectl-fork-schemas-differ
  error: 'Invalid Provider Server Combination'
  since: "2.3.0"
  fixed: "2.3.1"
  owner: provider
  what: the two parts of this alekc/kubectl release declare different provider schemas, so it cannot start
  workaround: Pin provider 2.2.0 if you cannot upgrade.
  link: https://github.com/alekc/terraform-provider-kubectl/issues/275
  example: 'Failed to load plugin schemas: Invalid Provider Server Combination: The combined provider has differing provider schema implementations across providers.'

- id: kubectl-fork-null-string-data-panic
  resources: [kubectl_manifest]
  error: 'panic: interface conversion: interface \{\} is nil, not map\[string\]interface'
  report: 'getLiveManifestFields'
  since: "2.0.4"
  fixed: "2.1.0"
  owner: provider
  what: the provider crashes when a Secret's `stringData` is null
  workaround: 'Remove the empty `stringData` key, or write `stringData: {}`.'
  link: https://github.com/alekc/terraform-provider-kubectl/issues/120
  example: 'panic: interface conversion: interface {} is nil, not map[string]interface {}'
