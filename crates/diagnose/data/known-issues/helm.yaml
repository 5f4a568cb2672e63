- id: helm-v3-blocks-became-arguments
  error: 'Blocks of type "(kubernetes|registry|experiments|exec|set|set_list|set_sensitive|postrender)" are not expected here'
  since: "3.0.0"
  owner: configuration
  what: provider 3.0.0 turned blocks such as `kubernetes` and `set` into arguments
  workaround: Write `kubernetes = { ... }` and `set = [{ ... }]`, as the v3 upgrade guide shows. To keep the blocks, pin provider 2.17.0.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1637
  example: 'Unsupported block type: Blocks of type "set" are not expected here. Did you mean to define argument "set"?'

- id: helm-cluster-unreachable-no-configuration
  error: 'invalid configuration: no configuration has been provided'
  owner: configuration
  what: the provider's cluster settings are missing or not known yet
  why: Since 2.0.0 the provider does not read `KUBECONFIG`. It also does not share the settings of the `kubernetes` provider.
  workaround: Set `config_path` or `host` under the provider's `kubernetes`, or set `KUBE_CONFIG_PATH`. If the cluster has a change pending, apply it in an earlier run.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/682
  example: 'Kubernetes cluster unreachable: invalid configuration: no configuration has been provided, try setting KUBERNETES_MASTER environment variable'

- id: helm-name-still-in-use
  resources: [helm_release]
  error: 'cannot re-?use a name that is still in use'
  owner: provider
  what: the cluster has a release of this name that is not in the state
  why: An interrupted install can leave one behind. Provider 3.x also drops a release from the state when a refresh cannot read it.
  workaround: Import the release, or set `upgrade_install = true` (provider 2.15.0 to 2.17.0, or 3.1.0 and later). `helm list --all --all-namespaces` shows pending releases too.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/425
  example: 'installation failed: cannot re-use a name that is still in use'

- id: helm-operation-in-progress
  resources: [helm_release]
  error: 'another operation \(install/upgrade/rollback\) is in progress'
  owner: cluster
  what: the release's last revision is still marked as pending, most often after an interrupted run
  workaround: Make sure that no other run is active. Then find the last deployed revision with `helm history`, and return to it with `helm rollback`.
  link: https://github.com/helm/helm/issues/8987
  example: 'Error upgrading chart: Upgrade failed: another operation (install/upgrade/rollback) is in progress'

- id: helm-exec-v1alpha1-removed
  error: 'exec plugin: invalid apiVersion "?client\.authentication\.k8s\.io/v1alpha1'
  since: "2.6.0"
  owner: configuration
  what: the provider's Kubernetes client no longer accepts `v1alpha1` for credential plugins
  workaround: Use `client.authentication.k8s.io/v1beta1` in `exec` or the kubeconfig. Update the plugin too, for example the AWS CLI.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/893
  example: 'Kubernetes cluster unreachable: exec plugin: invalid apiVersion "client.authentication.k8s.io/v1alpha1"'

- id: helm-version-becomes-unknown
  resources: [helm_release]
  error: '\.version: was known, but now unknown'
  owner: provider
  what: the provider read the chart's version while planning, and could not work it out again during apply
  workaround: Set `version` to the chart's exact version. Make sure that the chart's path or repository is also there during apply.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/476
  example: 'Provider produced inconsistent final plan: .version: was known, but now unknown'

- id: helm-version-resolved-again
  resources: [helm_release]
  error: 'inconsistent final plan: \.version: was cty\.StringVal'
  owner: provider
  what: the provider looks up the chart's version again during apply, and gets another answer than in the plan
  workaround: Set `version` to one exact version, spelled as the chart spells it, with any leading `v`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/476
  example: 'Provider produced inconsistent final plan: .version: was cty.StringVal("^2.1"), but now cty.StringVal("2.4.0")'

- id: helm-metadata-stale-after-version-change
  resources: [helm_release]
  error: 'inconsistent result after apply: \.metadata\.(version|app_version|revision|last_deployed)'
  since: "3.0.0"
  fixed: "3.1.1"
  owner: provider
  what: the plan keeps the old `metadata` when only the chart's own version changes
  workaround: Apply again. The release was upgraded, and the second run passes.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1664
  example: 'Provider produced inconsistent result after apply: .metadata.version: was cty.StringVal("1.0.0"), but now cty.StringVal("1.1.0")'

- id: helm-rendered-manifest-differs
  resources: [helm_release]
  error: 'inconsistent (final plan|result after apply): \.manifest: was cty\.StringVal'
  owner: provider
  what: the `manifest` experiment renders the chart again during apply, and the result differs from the plan
  why: A chart that generates certificates, passwords or timestamps never renders the same way twice.
  workaround: Turn the `manifest` experiment off, or give the chart fixed values for whatever it generates.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/805
  example: 'Provider produced inconsistent final plan: .manifest: was cty.StringVal("{\"caBundle\":\"AAAA\"}"), but now cty.StringVal("{\"caBundle\":\"BBBB\"}")'

- id: helm-set-element-does-not-correlate
  resources: [helm_release]
  error: '\.set: planned set element .*"type": ?cty\.NullVal.*does not correlate'
  fixed: "3.0.0"
  owner: provider
  what: the provider plans a `set` block with no `type` one way, and another way during apply
  why: It often happens when a `set` value is unknown while planning and then turns out unchanged.
  workaround: Pass these values through `values` with `yamlencode` instead of `set`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/711
  example: 'Provider produced inconsistent final plan: .set: planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("zone"), "type":cty.NullVal(cty.String), "value":cty.StringVal("a")}) does not correlate with any element in actual'

- id: helm-set-value-parsed
  error: 'failed parsing key .*(has no value|list must terminate with)'
  owner: configuration
  what: Helm reads commas and braces in a `set` value as syntax, not as text
  workaround: Pass the value through `values` with `yamlencode`. Or put `\\` before each comma in the HCL string.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/547
  example: 'failed parsing key "watch.namespaces" with value shop,billing, key "billing" has no value'

- id: helm-directory-shadows-chart
  error: 'Chart\.ya?ml (file )?is missing|validation: chart\.metadata is required'
  report: 'repository *= *"'
  owner: configuration
  what: Helm takes a local directory that has the chart's name for the chart, and ignores `repository`
  workaround: Rename that directory in the working directory, or set `chart` to the URL of the chart archive.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/735
  example: 'could not download chart: Chart.yaml file is missing'

- id: helm-no-cached-repo
  error: 'no cached repo found'
  owner: configuration
  what: Helm's local list of repositories names one whose index is not in the cache
  why: Helm reads the index of every listed repository, even one that this release does not use.
  workaround: Run `helm repo update` where Terraform runs, or remove the repository named in the error with `helm repo remove`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/630
  example: 'could not download chart: no cached repo found. (try ''helm repo update''): open /home/ci/.cache/helm/repository/extras-index.yaml: no such file or directory'

- id: helm-description-planned
  resources: [helm_release]
  error: '\.description: planned value .* for a non-computed attribute'
  since: "3.0.0"
  fixed: "3.0.2"
  owner: provider
  what: the provider plans Helm's own status text as `description` when none is set
  workaround: Set `description` to any text.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1641
  example: 'Provider produced invalid plan: .description: planned value cty.StringVal("Upgrade complete") for a non-computed attribute'

- id: helm-oci-login-uses-old-password
  resources: [helm_release]
  error: '(could not login|Failed to log in) to OCI registry.*(401|403|unauthorized|denied|expired)'
  report: 'repository_password *= *data\.'
  since: "3.0.0"
  owner: provider
  what: on an update, the provider logs in with the `repository_password` from the state, which may have expired
  workaround: Move the credentials to the provider's `registries`. Then remove the release from the state and import it, so that the old password is gone.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1660
  example: 'OCI Registry Login Failed: Failed to log in to OCI registry "oci://registry.example.com/charts": login attempt failed with status: 403 Forbidden'

- id: helm-planned-version-differs
  resources: [helm_release]
  error: 'Planned version is different from configured version|The version in the configuration is .* but the planned version is'
  since: "3.0.0"
  owner: provider
  what: the provider needs `version` to equal the chart's version, and refuses an unknown value, an empty string or a range
  workaround: Set `version` to an exact version that is known while planning, or to `null`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1694
  example: 'Planned version is different from configured version: The version in the configuration is "" but the planned version is "4.2.0".'

- id: helm-state-too-old-for-v3
  resources: [helm_release]
  error: 'expecting an implementation for version 0 upgrade'
  since: "3.0.0"
  owner: provider
  what: provider 3.x cannot upgrade state that was last written by a provider older than 2.9.0
  workaround: Run `terraform apply -refresh-only` with provider 2.17.0 first, then upgrade.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1698
  example: 'Unable to Upgrade Resource State: This resource was implemented with an UpgradeState() method, however Terraform was expecting an implementation for version 0 upgrade.'

- id: helm-state-values-unreadable
  resources: [helm_release]
  error: 'AttributeName\("values"\): unsupported type json\.Delim'
  since: "3.0.0"
  fixed: "3.0.1"
  owner: provider
  what: the provider reads `values` in older state as a string, although it is a list
  workaround: Pin provider 2.17.0 if you cannot upgrade.
  link: https://github.com/hashicorp/terraform-provider-helm/pull/1638
  example: 'Failed to unmarshal prior state: AttributeName("values"): unsupported type json.Delim sent as tftypes.String'

- id: helm-pass-credentials-missing-from-state
  resources: [helm_release]
  error: '\.pass_credentials: was cty\.False, but now null'
  since: "2.6.0"
  fixed: "2.9.0"
  owner: provider
  what: '`pass_credentials` is missing from the older state, so its default is planned and then dropped'
  why: The default is dropped when the planned update turns out to be no change.
  workaround: Stay on provider 2.5.1 until you can upgrade.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/892
  example: 'Provider produced inconsistent final plan: .pass_credentials: was cty.False, but now null'

- id: helm-wait-for-jobs-missing-from-state
  resources: [helm_release]
  error: '\.wait_for_jobs: was cty\.False, but now null'
  since: "2.1.2"
  fixed: "2.9.0"
  owner: provider
  what: '`wait_for_jobs` is missing from the older state, so its default is planned and then dropped'
  why: The default is dropped when the planned update turns out to be no change.
  workaround: Stay on provider 2.1.1 until you can upgrade.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/752
  example: 'Provider produced inconsistent final plan: .wait_for_jobs: was cty.False, but now null'

- id: helm-version-range-never-settles
  resources: [helm_release]
  error: 'plan updates: \.metadata($|\[)'
  report: 'version *= *"(\^[0-9]|~[0-9]|[0-9.]+\.x")'
  since: "2.10.0"
  fixed: "2.16.0"
  owner: provider
  what: the provider compares a `version` range with the installed version as text, so every plan upgrades the release
  workaround: Set `version` to one exact version.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1344
  example: 'plan updates: .metadata'

- id: helm-object-owned-elsewhere
  resources: [helm_release]
  error: 'cannot be imported into the current release|invalid ownership metadata'
  owner: cluster
  what: one of the chart's objects already exists and does not belong to this release
  workaround: If nothing else manages the object, set `take_ownership = true`, which needs provider 3.1.0. Otherwise have the chart skip that object.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1671
  example: 'Unable to continue with install: ServiceAccount "web" in namespace "shop" exists and cannot be imported into the current release: invalid ownership metadata'

- id: helm-windows-chart-rename-denied
  error: 'cannot rename .*\.tgz.*Access is denied'
  since: "3.0.0"
  fixed: "3.1.2"
  owner: provider
  what: several releases download the same chart to one file at the same time, which Windows refuses
  workaround: Run Terraform with `-parallelism=1`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1623
  example: 'Error locating chart: Unable to locate chart oci://registry.example.com/web: link error: cannot rename C:\Temp\web-1.0.0.tgz123 to C:\Temp\web-1.0.0.tgz: Access is denied.'

- id: helm-upgrade-install-missing
  resources: [helm_release]
  error: 'named "upgrade_install" is not expected here'
  since: "3.0.0"
  fixed: "3.1.0"
  owner: provider
  what: '`upgrade_install` was left out of provider 3.0'
  workaround: Remove the argument, or pin provider 2.17.0.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1642
  example: 'Unsupported argument: An argument named "upgrade_install" is not expected here.'

- id: helm-v3-syntax-on-v2
  error: 'An argument named "(kubernetes|experiments|set|set_list|set_sensitive|postrender)" is not expected here'
  fixed: "3.0.0"
  owner: configuration
  what: the configuration uses the syntax of provider 3.x, and a 2.x provider is installed
  workaround: Check the installed version with `terraform version`. To stay on 2.x, write these as blocks, without `=`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1778
  example: 'Unsupported argument: An argument named "kubernetes" is not expected here. Did you mean to define a block of type "kubernetes"?'

- id: helm-devel-planned-from-state
  resources: [helm_release]
  error: '\.devel: planned value .* does not match config value'
  since: "3.0.0"
  fixed: "3.0.2"
  owner: provider
  what: the provider ignores the configured `devel` when `version` is set
  workaround: Remove `devel`. It has no effect when `version` is set.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1654
  example: 'Provider produced invalid plan: .devel: planned value cty.NullVal(cty.Bool) does not match config value cty.False'

- id: helm-keyring-planned-from-state
  resources: [helm_release]
  error: '\.keyring: planned value .* does not match config value'
  since: "3.0.0"
  owner: provider
  what: the provider ignores the configured `keyring` when `verify` is false
  workaround: Set `keyring` to `null` unless `verify` is true.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1694
  example: 'Provider produced invalid plan: .keyring: planned value cty.NullVal(cty.String) does not match config value cty.StringVal("")'

- id: helm-empty-postrender-run
  resources: [helm_release]
  error: 'unable to find binary at : exec'
  since: "3.0.0"
  fixed: "3.0.2"
  owner: provider
  what: the provider tries to run a `postrender` whose `binary_path` is empty
  workaround: Remove the empty `postrender`, and take it out of `ignore_changes`.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1647
  example: 'Error creating post-renderer: Could not create post-renderer: unable to find binary at : exec: "": executable file not found in $PATH'

- id: helm-state-from-prerelease
  resources: [helm_release]
  error: 'AttributeName\("metadata"\): invalid JSON, expected "\[", got "\{"'
  since: "3.0.0"
  owner: provider
  what: a 3.0.0 pre-release wrote the state, and the final releases cannot upgrade it
  workaround: Remove the release from the state with `terraform state rm`, then import it.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/1661
  example: 'Failed to unmarshal prior state: AttributeName("metadata"): invalid JSON, expected "[", got "{"'

- id: helm-destroy-missing-release-panic
  resources: [helm_release]
  error: 'panic: .*nil pointer dereference'
  report: 'resourceReleaseDelete'
  since: "2.16.0"
  fixed: "2.16.1"
  owner: provider
  what: the provider crashes when it destroys a release that is already gone
  workaround: Remove the release from the state with `terraform state rm`.
  link: https://github.com/hashicorp/terraform-provider-helm/pull/1501
  example: 'panic: runtime error: invalid memory address or nil pointer dereference'

- id: helm-exec-interactive-mode
  error: 'interactiveMode must be specified'
  since: "2.4.0"
  fixed: "2.4.1"
  owner: provider
  what: the provider does not set a field that its Kubernetes client needs for `exec`
  workaround: Pin provider 2.3.0 if you cannot upgrade.
  link: https://github.com/hashicorp/terraform-provider-helm/issues/797
  example: 'Kubernetes cluster unreachable: invalid configuration: interactiveMode must be specified for to use exec authentication plugin'
