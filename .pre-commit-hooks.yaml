# The options are in `entry`, because a user's `args` would replace any `args` given here.
- id: morphscope
  name: morphscope
  description: Finds the Kubernetes resources that would fail in Terraform. Builds the command with cargo on first use.
  # `language: rust` runs `cargo install --path .`, which refuses the root of a virtual workspace.
  language: script
  entry: .github/pre-commit/morphscope check --recursive --format short
  files: &files \.(tf|tofu|tfvars|ya?ml|json)$|(^|/)terragrunt\.hcl$
  pass_filenames: false

- id: morphscope-system
  name: morphscope
  description: Finds the Kubernetes resources that would fail in Terraform. Uses the command on your PATH.
  language: system
  entry: morphscope check --recursive --format short
  files: *files
  pass_filenames: false
