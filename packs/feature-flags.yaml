# Feature flags, which change a live product without a release.
version: "1.0"

rules:
  - id: feature-flag-change
    title: Switches, changes or deletes a feature flag
    severity: HIGH
    category: feature-flags
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: ldcli, args: [[flags, segments, environments], [update, "toggle-*", archive, delete]] }
      - { program: [dvc, flagsmith, unleash, configcat, flipt], args: [[features, feature, flags, flag, flag-value, targeting], [update, enable, disable, toggle, archive, delete, rm]] }
      - { program: az, args: [appconfig, feature, [set, enable, disable, delete]] }
      - { program: aws, args: [appconfig, start-deployment] }
      - { program: firebase, args: ["remoteconfig:rollback"] }
      - { program: curl, args: ["*{launchdarkly.com/api,api.split.io,api.flagsmith.com,statsigapi.net/console,/api/admin/projects}/*"], values: { -X: [POST, PUT, PATCH, DELETE] } }
    message: Tell the user which flag and environment should change, and to what.
    examples:
      match: ["ldcli flags toggle-on --flag checkout", "curl -X PATCH https://app.launchdarkly.com/api/v2/flags/shop/checkout"]
      pass: ["ldcli flags list", "curl https://app.launchdarkly.com/api/v2/flags/shop"]
