name: dgx-lint
description: Report the UI tests that a pull request breaks, and the locators that are invalid or brittle.
branding:
  icon: crosshair
  color: green

inputs:
  paths:
    description: Files and folders to check, one on each line. By default, the whole project.
    default: ""
  since:
    description: The revision to compare the application with, or none. By default, the base of the pull request.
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
        SINCE: ${{ inputs.since }}
        BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        TRACE: ${{ inputs.trace }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action" "$RUNNER_TEMP/dgx-lint/dgx-lint"
