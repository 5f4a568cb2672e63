- id: google-service-account-absent
  resources: [google_service_account]
  error: 'inconsistent result after apply: .*was present, but now absent'
  fixed: "6.45.0"
  owner: provider
  what: IAM does not show the new service account at once, and the provider takes it for deleted
  why: The account exists, but it is not in the state. The next apply then fails because the name is taken.
  workaround: Import the account. Or set `create_ignore_already_exists = true` (5.12.0 or later) and run apply again.
  link: https://github.com/hashicorp/terraform-provider-google/issues/18087
  example: 'Provider produced inconsistent result after apply: Root object was present, but now absent'

- id: google-labels-unknown
  error: 'inconsistent final plan: \.(?:terraform|effective)_labels: new element "[^"]*" has appeared'
  since: "5.0.0"
  fixed: "5.22.0"
  owner: provider
  what: the provider leaves labels out of the planned `terraform_labels` and `effective_labels` when a value is not known until apply
  workaround: Give every label a value that is known at plan time. Do not use `timestamp()` in labels.
  link: https://github.com/hashicorp/terraform-provider-google/issues/16217
  example: 'Provider produced inconsistent final plan: .terraform_labels: new element "deployed_at" has appeared'

- id: google-bucket-object-hash
  resources: [google_storage_bucket_object]
  error: 'inconsistent final plan: \.detect_md5hash: was .*, but now cty\.StringVal\("different hash"\)'
  owner: provider
  what: the `source` file changes between plan and apply, and the provider hashes it again each time
  why: The plan sees the old file and keeps `detect_md5hash`. During apply, the provider sees the new file and changes it.
  workaround: Build the file before the plan and keep it unchanged until apply. Or put the hash of the content in the object's `name`.
  link: https://github.com/hashicorp/terraform-provider-google/issues/18618
  example: 'Provider produced inconsistent final plan: .detect_md5hash: was cty.StringVal("b2xkIGZpbGU="), but now cty.StringVal("different hash")'

- id: google-function-environment-unknown
  resources: [google_cloudfunctions2_function]
  error: 'inconsistent final plan: \.service_config\[0\]\.environment_variables: was null, but now cty\.MapVal'
  since: "5.38.0"
  fixed: "5.42.0"
  owner: provider
  what: the provider drops `environment_variables` from the plan when one of the values is not known until apply
  workaround: Use values that are known at plan time, or pin the provider to 5.37.0.
  link: https://github.com/hashicorp/terraform-provider-google/issues/18747
  example: 'Provider produced inconsistent final plan: .service_config[0].environment_variables: was null, but now cty.MapVal(map[string]cty.Value{"TOPIC":cty.StringVal("orders")})'

- id: google-sql-user-postgres-host
  resources: [google_sql_user]
  error: 'inconsistent result after apply: .*was present, but now absent'
  report: '(?s)postgres.*"google_sql_user".*[ \t]host[ \t]*= *(?:"[^"]|[a-z])|"google_sql_user".*[ \t]host[ \t]*= *(?:"[^"]|[a-z]).*postgres'
  owner: configuration
  what: the user has a `host`, but PostgreSQL users have none, so the provider cannot find the user that it has just created
  workaround: Remove `host` from the `google_sql_user`. Import the user if it exists already.
  link: https://github.com/hashicorp/terraform-provider-google/issues/11365
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'

- id: google-bucket-labels-unknown
  resources: [google_storage_bucket]
  error: 'inconsistent final plan: \.labels: was null, but now cty\.MapVal'
  since: "4.40.0"
  fixed: "4.66.0"
  owner: provider
  what: the provider drops `labels` from the plan when one of the values is not known until apply
  workaround: Create the bucket without the labels. Add them in a second apply.
  link: https://github.com/hashicorp/terraform-provider-google/issues/12804
  example: 'Provider produced inconsistent final plan: .labels: was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("data")})'

- id: google-cloud-run-labels-unknown
  resources: [google_cloud_run_service, google_cloud_run_domain_mapping]
  error: 'inconsistent final plan: \.metadata\[0\]\.(?:labels|annotations): was null, but now cty\.MapVal'
  owner: provider
  what: the provider drops the labels or annotations in `metadata` from the plan when one of the values is not known until apply
  why: Release 5.26.0 has a fix, but the same error was reported again with 6.18.0.
  workaround: Give every label and annotation a value that is known at plan time.
  link: https://github.com/hashicorp/terraform-provider-google/issues/17756
  example: 'Provider produced inconsistent final plan: .metadata[0].labels: was null, but now cty.MapVal(map[string]cty.Value{"build":cty.StringVal("a1b2")})'
