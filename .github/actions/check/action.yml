name: Morphscope
description: Finds the Kubernetes resources that would fail in Terraform, and annotates their lines.

inputs:
  folders:
    description: The folders to check, one on each line.
    default: .
  recursive:
    description: Whether to check every module under the folders.
    default: "true"
  fail-on:
    description: What fails the step, `error` or `warning`.
    default: error
  allow-undetermined:
    description: Whether the step passes when a resource is undetermined.
    default: "false"
  vars:
    description: Variables as NAME=VALUE, one on each line.
  var-files:
    description: Files of variables, one on each line.
  schemas:
    description: Files or folders of CRDs, one on each line.
  catalog:
    description: Whether to download the catalogue of well-known operators' CRDs.
    default: "true"
  sarif-file:
    description: A file to write the findings to as SARIF. It is written when the check fails, too.

# Inputs reach the shell only through `env`, so that none is read as code.
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      env:
        CATALOG: ${{ inputs.catalog }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" locate

    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        INSTALLED: ${{ steps.locate.outputs.folder }}
        CATALOG: ${{ inputs.catalog }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" install

    # Saved before the check: `actions/cache` would save nothing in a job that fails.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - shell: bash
      env:
        INSTALLED: ${{ steps.locate.outputs.folder }}
        CATALOG: ${{ inputs.catalog }}
        FOLDERS: ${{ inputs.folders }}
        RECURSIVE: ${{ inputs.recursive }}
        FAIL_ON: ${{ inputs.fail-on }}
        ALLOW_UNDETERMINED: ${{ inputs.allow-undetermined }}
        VARS: ${{ inputs.vars }}
        VAR_FILES: ${{ inputs.var-files }}
        SCHEMAS: ${{ inputs.schemas }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" check
