# Message queues and streams.
version: "1.0"

rules:
  - id: queue-purge
    title: Drops messages or queues, or moves a consumer's place
    severity: HIGH
    category: queues
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: [rabbitmqctl, rabbitmqadmin], args: [["purge*", "delete*", reset, force_reset, forget_cluster_node]] }
      - { program: "kafka-consumer-groups{,.sh}", flags: [[--execute, --delete, --delete-offsets]] }
      - { program: "kafka-delete-records{,.sh}", flags: [--offset-json-file] }
      - { program: rpk, args: [[topic, group], [delete, trim-prefix, trim, seek]] }
      - { program: nats, args: [[stream, str, consumer, con, kv], [rm, del, delete, purge, rmm]] }
      - { program: pulsar-admin, args: ["*", [delete, truncate, clear-backlog, reset-cursor, unsubscribe]] }
      - { program: celery, args: [purge] }
      - { program: rq, args: [empty] }
      - { program: php, args: [artisan, "{queue,horizon}:{clear,flush}"] }
      - { program: aws, args: [sqs, [purge-queue, "delete-*"]] }
      - { program: gcloud, args: [pubsub, subscriptions, seek] }
      - { program: redis-cli, args: [[XTRIM, xtrim]] }
    message: Look at the messages first, and tell the user how many would be lost.
    examples:
      match: ["celery -A shop purge -f", "nats stream rm ORDERS"]
      pass: ["rabbitmqctl list_queues", "nats stream info ORDERS"]
