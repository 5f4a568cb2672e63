- id: aws-tags-all-unknown
  error: 'inconsistent final plan: \.tags_all: new element "[^"]*" has appeared'
  fixed: "5.0.0"
  owner: provider
  what: the provider leaves tags out of the planned `tags_all` when a tag value is not known until apply
  why: The missing tags appear during apply, and Terraform rejects the changed plan.
  workaround: Give every tag, also in `default_tags`, a value that is known at plan time. Or first apply the resource that supplies the value.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/19583
  example: 'Provider produced inconsistent final plan: .tags_all: new element "Name" has appeared'

- id: aws-default-tags-timestamp
  error: 'inconsistent final plan: \.tags_all: new element "[^"]*" has appeared'
  report: '(?s)default_tags.*[^a-z]timestamp\(\)|[^a-z]timestamp\(\).*default_tags'
  since: "5.0.0"
  owner: provider
  what: '`timestamp()` in `default_tags` is not known until apply, so the provider plans `tags_all` without those tags'
  why: Release 5.0.0 added support for unknown values in a resource's `tags`. Unknown values in `default_tags` still fail.
  workaround: Remove `timestamp()` from `default_tags`. Pass the time in as an input variable if you need it.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/43448
  example: 'Provider produced inconsistent final plan: .tags_all: new element "CreatedAt" has appeared'

- id: aws-lambda-source-code-hash
  resources: [aws_lambda_function]
  error: 'inconsistent final plan: \.source_code_hash: was cty\.StringVal\("[^"]+"\), but now cty\.StringVal'
  owner: configuration
  what: the zip file changes between plan and apply, so `source_code_hash` gets a different value
  why: '`filebase64sha256` reads the file once during plan and again during apply.'
  workaround: Use `output_base64sha256` of the `archive_file` that builds the zip. Or build the zip before the plan and apply with the same file.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/22807
  example: 'Provider produced inconsistent final plan: .source_code_hash: was cty.StringVal("b2xkIHppcA=="), but now cty.StringVal("bmV3IHppcA==")'

- id: aws-wafv2-rule-set
  resources: [aws_wafv2_web_acl]
  error: 'inconsistent final plan: \.rule: planned set element'
  report: '(?:Terraform v|Terraform Core Version[ \t\r\n]+v?)(?:0\.1[2-5]\.|1\.[0-3]\.|1\.4\.[01][^0-9])'
  owner: terraform
  what: this old Terraform release cannot match the deeply nested `rule` blocks of the plan with those of the apply
  why: The maintainers could not reproduce it with Terraform 1.4.2 and provider 4.67.0 or later.
  workaround: Use Terraform 1.5.3 or later together with provider 5.8.0 or later.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/23992
  example: 'Provider produced inconsistent final plan: .rule: planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("limit")}) does not correlate with any element in actual'

- id: aws-ecs-container-definitions-unknown
  resources: [aws_ecs_task_definition]
  error: 'inconsistent final plan: \.container_definitions: (?:was cty\.StringVal\(""\), but now|inconsistent values for sensitive attribute)'
  since: "5.59.0"
  fixed: "5.60.0"
  owner: provider
  what: the provider plans `container_definitions` as an empty string when a value in it is not known until apply
  workaround: Run apply again, or pin the provider to 5.58.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/38461
  example: 'Provider produced inconsistent final plan: .container_definitions: was cty.StringVal(""), but now cty.StringVal("[{\"Name\":\"web\"}]")'

- id: aws-identity-missing-after-update
  error: 'Missing Resource Identity After Update.*returned no resource identity after having no errors'
  since: "6.14.0"
  fixed: "6.14.1"
  owner: provider
  what: the provider does not record the resource's identity during an update, and its SDK now rejects an empty identity
  why: It affects resources that have no identity in the state yet. The change itself can still reach AWS.
  workaround: Pin the provider to 6.13.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/44366
  example: 'Missing Resource Identity After Update: The Terraform provider unexpectedly returned no resource identity after having no errors in the resource update.'

- id: aws-identity-null-in-state
  error: 'Unexpected Identity Change.*Current Identity: cty\.ObjectVal\(map\[string\]cty\.Value\{(?:"[^"]+":cty\.NullVal\(cty\.String\)(?:, )?)+\}\)'
  fixed: "6.14.1"
  owner: provider
  what: the state holds an identity with only null values, and the provider treats the real identity as a change
  why: A failed update without a refresh can write such an identity after a provider upgrade.
  workaround: Back up the state. Then remove the `identity` of this resource from it, or restore a state from before the failed update.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/44330
  example: 'Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity then the previously stored one. Current Identity: cty.ObjectVal(map[string]cty.Value{"account_id":cty.NullVal(cty.String), "name":cty.NullVal(cty.String)}) New Identity: cty.ObjectVal(map[string]cty.Value{"account_id":cty.StringVal("111122223333"), "name":cty.StringVal("deploy")})'

- id: aws-s3-lifecycle-empty-filter
  resources: [aws_s3_bucket_lifecycle_configuration]
  error: 'inconsistent result after apply: \.rule\[[0-9]+\]\.filter: block count changed from 1 to 0'
  since: "5.86.0"
  fixed: "5.86.1"
  owner: provider
  what: the provider drops a `filter` block that is empty or has an empty `prefix` when it reads the rule back
  why: The fault came with the move of this resource to the plugin framework.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/41268
  example: 'Provider produced inconsistent result after apply: .rule[0].filter: block count changed from 1 to 0'

- id: aws-cloudfront-origin-set
  resources: [aws_cloudfront_distribution]
  error: 'inconsistent final plan: \.origin: planned set element'
  owner: provider
  what: the provider plans unset arguments of an `origin` differently once the unknown values in the origins are known
  why: An unset argument is null in one plan and an empty string in the other. Terraform then cannot match the elements of the set.
  workaround: First apply the resources that the origins refer to, with `-target`. Then apply the rest.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/49771
  example: 'Provider produced inconsistent final plan: .origin: planned set element cty.ObjectVal(map[string]cty.Value{"origin_id":cty.StringVal("site")}) does not correlate with any element in actual'

- id: aws-secret-version-update-becomes-replace
  resources: [aws_secretsmanager_secret_version]
  error: 'inconsistent final plan: (?:changed the planned action from Update to (?:DeleteThenCreate|CreateThenDelete)|\.(?:arn|id|version_id|version_stages|has_secret_string_wo): was known, but now unknown)'
  since: "6.45.0"
  fixed: "6.50.0"
  owner: provider
  what: the provider plans an update while `secret_string` is unknown, and changes it to a replacement once the value is known
  why: The fault came with a change that lets you switch to `secret_string_wo` without a replacement.
  workaround: Pin the provider to 6.44.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/47907
  example: 'Provider produced inconsistent final plan: changed the planned action from Update to DeleteThenCreate'

- id: aws-lambda-version-becomes-unknown
  resources: [aws_lambda_function]
  error: 'inconsistent final plan: \.(?:last_modified|version|qualified_arn|qualified_invoke_arn): was known, but now unknown'
  owner: provider
  what: the provider finds a change to the function only during apply, and then marks values as unknown that the plan had fixed
  why: A code change resets `last_modified`. With `publish = true`, a change also resets `version` and `qualified_arn`.
  workaround: Build the package before the plan and keep it unchanged until apply. Then plan and apply again.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/38533
  example: 'Provider produced inconsistent final plan: .last_modified: was known, but now unknown'

- id: aws-default-tags-identical
  error: '"tags" are identical to those in the "default_tags" configuration block'
  fixed: "5.0.0"
  owner: provider
  what: the provider refuses resource `tags` that are the same as its `default_tags`
  workaround: Remove the repeated tags from the resource.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/19760
  example: '"tags" are identical to those in the "default_tags" configuration block of the provider: please de-duplicate and try again'

- id: aws-acm-validation-options-set
  error: 'Invalid index: (?:This value does not have any indices|Elements of a set are identified only by their value)'
  report: 'domain_validation_options(?:\[[^\]*]+\]|\.[0-9])'
  since: "3.0.0"
  owner: configuration
  what: '`domain_validation_options` of `aws_acm_certificate` is a set, and a set has no index'
  why: It was a list before 3.0.0. AWS returns the options in no fixed order.
  workaround: Loop over the set with `for_each`. If the certificate has one domain, wrap the set in `tolist()` and take the first element.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/14495
  example: 'Invalid index: This value does not have any indices.'

- id: aws-autoscaling-launch-template-id-unknown
  resources: [aws_autoscaling_group]
  error: 'inconsistent final plan: \.launch_template\[0\]\.id: was null, but now cty\.StringVal\("unknown"\)'
  owner: provider
  what: the provider sets `launch_template.id` to the text "unknown" during apply, after it planned null
  why: It shows when an existing group moves from a launch configuration to a launch template.
  workaround: Run apply again.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/39119
  example: 'Provider produced inconsistent final plan: .launch_template[0].id: was null, but now cty.StringVal("unknown")'

- id: aws-batch-job-definition-revision
  error: 'inconsistent final plan: .*: was cty\.StringVal\("arn:[a-z-]+:batch:[^"]*:job-definition/[^"]+:[0-9]+"\), but now cty\.StringVal\("arn:[a-z-]+:batch:'
  since: "5.44.0"
  fixed: "5.47.0"
  owner: provider
  what: the plan keeps the old `arn` of `aws_batch_job_definition`, although the update creates a new revision
  why: The error names the resource that uses the ARN, not the job definition.
  workaround: Run apply again, or pin the provider to 5.43.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/36894
  example: 'Provider produced inconsistent final plan: .batch_target[0].job_definition: was cty.StringVal("arn:aws:batch:eu-west-1:111122223333:job-definition/report:4"), but now cty.StringVal("arn:aws:batch:eu-west-1:111122223333:job-definition/report:5")'

- id: aws-cognito-token-validity-units
  resources: [aws_cognito_user_pool_client]
  error: 'inconsistent result after apply: \.token_validity_units: block count changed from 0 to 1'
  owner: provider
  what: Cognito returns `token_validity_units` for the client, and the provider stores the block although the configuration has none
  workaround: Add a `token_validity_units` block with the units that the client has now.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/30392
  example: 'Provider produced inconsistent result after apply: .token_validity_units: block count changed from 0 to 1'

- id: aws-s3-lifecycle-minimum-object-size
  resources: [aws_s3_bucket_lifecycle_configuration]
  error: 'inconsistent result after apply: \.transition_default_minimum_object_size: was cty\.StringVal\("all_storage_classes_128K"\), but now cty\.StringVal\(""\)'
  since: "5.86.0"
  owner: provider
  what: the provider plans a default for `transition_default_minimum_object_size`, and the S3 endpoint does not return it
  why: Some S3-compatible servers, such as Ceph, do not support this setting.
  workaround: Use an endpoint that supports the setting. For a new resource, you can pin the provider to 5.85.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/41603
  example: 'Provider produced inconsistent result after apply: .transition_default_minimum_object_size: was cty.StringVal("all_storage_classes_128K"), but now cty.StringVal("")'

- id: aws-lb-listener-forward-conflict
  resources: [aws_lb_listener, aws_lb_listener_rule, aws_alb_listener, aws_alb_listener_rule]
  error: 'Invalid Attribute Combination: Only one of "(?:default_)?action\[[0-9]+\]\.target_group_arn" or "(?:default_)?action\[[0-9]+\]\.forward"'
  report: 'ignore_changes'
  since: "5.35.0"
  fixed: "5.36.0"
  owner: provider
  what: the provider reports a false conflict between `target_group_arn` and `forward` when `ignore_changes` is set
  workaround: Pin the provider to 5.34.0.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/35621
  example: 'Invalid Attribute Combination: Only one of "default_action[0].target_group_arn" or "default_action[0].forward" can be specified.'

- id: aws-iam-role-absent
  resources: [aws_iam_role, aws_iam_role_policy, aws_iam_role_policy_attachment]
  error: 'inconsistent result after apply: .*was present, but now absent'
  fixed: "3.35.0"
  owner: provider
  what: IAM does not show the new object at once, and the provider takes it for deleted
  workaround: Import the object if it exists in AWS. Then run apply again.
  link: https://github.com/hashicorp/terraform-provider-aws/pull/18435
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'

- id: aws-s3-bucket-absent
  resources: [aws_s3_bucket]
  error: 'inconsistent result after apply: .*was present, but now absent'
  fixed: "2.48.0"
  owner: provider
  what: S3 answers 404 for the new bucket for a short time, and the provider takes it for deleted
  workaround: Import the bucket. Then run apply again.
  link: https://github.com/hashicorp/terraform-provider-aws/issues/11891
  example: 'Provider produced inconsistent result after apply: Root resource was present, but now absent'
