name: dgx-lint
description: Check selector maps against saved pages, and annotate the findings.
branding:
  icon: crosshair
  color: green

inputs:
  paths:
    description: Files and folders to check, one on each line. By default, the whole project.
    default: ""
  trace:
    description: A Playwright trace or a folder of them, whose calls are checked on their pages.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
  fail-on:
    description: The least level that fails the step (error, warning, note or never).
    default: ""
  baseline:
    description: A baseline file, whose findings are left out.
    default: ""
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  html-file:
    description: Also write an HTML report to this file.
    default: ""

runs:
  using: composite
  steps:
    - name: Install dgx-lint
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install" "$RUNNER_TEMP/dgx-lint"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs arrive as variables, so that none is read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        TRACE: ${{ inputs.trace }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action" "$RUNNER_TEMP/dgx-lint/dgx-lint"
