- id: framework-use-state-for-unknown-null
  error: 'inconsistent result after apply: \.[a-z0-9_]+(?:\[[^\]]*\])*\.[^:]+: was null, but now cty\.'
  report: 'UseStateForUnknown'
  since: "1.15.1"
  owner: provider
  what: '`UseStateForUnknown` plans null for a computed attribute of a new nested object, and the provider then sets a value'
  why: From framework 1.15.1, this plan modifier also keeps a null from the state. A new nested object has only nulls there.
  workaround: In the provider, use `UseNonNullStateForUnknown` (framework 1.17.0 or later) on the nested attribute.
  link: https://github.com/hashicorp/terraform-plugin-framework/issues/1197
  example: 'Provider produced inconsistent result after apply: .members[2].id: was null, but now cty.StringVal("m-17")'

- id: framework-identity-null-in-state
  error: 'Unexpected Identity Change: .*Current Identity: tftypes\.Object\[[^\]]*\]<(?:"[^"]+":tftypes\.[a-z]+<null>(?:, )?)+>'
  since: "1.15.0"
  fixed: "1.16.1"
  owner: provider
  what: the state holds an identity with only null values, and the framework treats the real identity as a change
  link: https://github.com/hashicorp/terraform-plugin-framework/issues/1229
  example: 'Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity than the previously stored one. Current Identity: tftypes.Object["id":tftypes.String]<"id":tftypes.String<null>> New Identity: tftypes.Object["id":tftypes.String]<"id":tftypes.String<"w-1">>'

- id: framework-float64-decimal-refused
  error: 'Value %!s\(\*big\.Float=-?[0-9]{1,15}\.[0-9]{1,15}\) cannot be represented as a 64-bit floating point'
  fixed: "1.2.0"
  owner: provider
  what: the framework refuses a decimal number that has no exact 64-bit form
  why: Whole numbers and halves pass. A number such as `12.3` does not.
  link: https://github.com/hashicorp/terraform-plugin-framework/issues/647
  example: 'Float64 Type Validation Error: Value %!s(*big.Float=12.3) cannot be represented as a 64-bit floating point.'

- id: framework-large-float-rounding
  error: 'invalid plan: .*planned value cty\.NumberIntVal\(-?[0-9]\.[0-9]+e\+[0-9]+\) does not match config value cty\.NumberIntVal\(-?[0-9]\.[0-9]{17,}e\+[0-9]+\)'
  owner: provider
  what: a very large number loses digits in the framework's float type, so the plan no longer matches the configuration
  workaround: Use a number with fewer significant digits.
  link: https://github.com/hashicorp/terraform-plugin-framework/issues/1017
  example: 'Provider produced invalid plan: .limit: planned value cty.NumberIntVal(3.4028234663852886e+38) does not match config value cty.NumberIntVal(3.4028234663852885981170418348451692544e+38)'
