# Search servers, on this machine too.
version: "1.0"

rules:
  - id: search-index-change
    title: Deletes, empties or closes a search index
    severity: HIGH
    category: search-indexes
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: curl, args: ["*{:9200,:9243,:7700,:8108,:6333,.es.amazonaws.com,.algolia.net}/*"], values: { -X: DELETE }, except: [{ args: ["*/_{doc,search,pit}{,/*}"] }] }
      - { program: [http, https, xh], args: [DELETE, "*:{9200,9243,7700,8108,6333}/*"] }
      - { program: [curl, http, https, xh], args: ["*/{_delete_by_query,_update_by_query,_close,documents/delete,documents/delete-batch,points/delete}{,[?]*}"] }
      - { program: [http, https, xh], args: [POST, "*/{_delete_by_query,_update_by_query,_close}*"] }
      - { program: curl, args: ["*.algolia.net/*/clear"] }
      - { program: curl, args: ["*/solr/*"], flags: [["{-d,--data-binary,--data-raw}=*delete*"]] }
      - { program: algolia, args: [[indices, index, objects], [clear, delete, move]] }
      - { program: [curator, curator_cli], args: [["delete*", close]] }
      - { program: php, args: [artisan, "scout:{flush,delete-*}"] }
      - { program: [python, python3], args: ["{,*/}manage.py", [clear_index, rebuild_index]] }
    message: Build a new index under another name, and let the user switch the alias.
    examples:
      match: ["curl -X DELETE localhost:9200/orders", "algolia indices clear orders"]
      pass: ["curl localhost:9200/orders/_search", "algolia indices list"]
