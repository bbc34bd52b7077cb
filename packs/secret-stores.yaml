# Secret managers: any change to what they hold, and any listing with values.
version: "1.0"

rules:
  - id: secret-store-change
    title: Sets, replaces or deletes a stored secret
    severity: HIGH
    category: secret-stores
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: vault, args: [[write, delete]] }
      - { program: vault, args: [[kv, policy, token, lease, auth, operator], [put, patch, rollback, delete, write, revoke, disable, seal, rekey]] }
      - { program: aws, args: [secretsmanager, ["{put,update,rotate,delete}-secret*"]] }
      - { program: aws, args: [ssm, ["{put,delete}-parameter*"]] }
      - { program: aws, args: [kms, disable-key] }
      - { program: gcloud, args: [secrets, [add, disable, destroy, delete]] }
      - { program: az, args: [keyvault, [set, delete, purge, rotate]] }
      - { program: [doppler, infisical, flyctl, supabase, wrangler], args: [[secrets, secret], [set, unset, put, delete, upload, import, bulk]] }
      - { program: op, args: [[item, document, vault], [edit, delete, rm]] }
      - { program: bw, args: [[edit, delete]] }
      - { program: [pass, gopass], args: [[rm, remove, delete, insert, edit, generate]] }
      - { program: heroku, args: ["config:{set,unset}"] }
      - { program: security, args: ["delete-*"] }
    message: Give the user the name and the command. The old value may exist nowhere else.
    examples:
      match: ["vault kv put secret/shop key=1", "doppler secrets delete PAY_KEY"]
      pass: ["vault kv list secret/", "op item list"]

  - id: secret-store-print
    title: Prints the values of a secret store
    severity: HIGH
    category: secret-stores
    action: ask
    sensitive: true
    fields: [exec]
    printed: true
    commands:
      - { program: vault, args: [read] }
      - { program: [doppler, infisical], args: [[secrets, export]], except: [{ flags: [--only-names] }, { args: [secrets, [set, delete, upload], "**"] }] }
      - { program: sops, flags: [[-d, --decrypt]] }
      - { program: [sops, ansible-vault], args: [[decrypt, view]] }
      - { program: heroku, args: ["config:get"] }
      - { program: railway, args: [variables] }
      - { program: pulumi, flags: [--show-secrets] }
    message: List the names alone, and let the store hand the values to the program (doppler run, sops exec-env).
    examples:
      match: ["sops -d secrets.yaml", "doppler secrets"]
      pass: ["doppler secrets --only-names", "doppler run -- npm test"]
