# Running services, which others may depend on.
version: "1.0"

rules:
  - id: service-stop
    title: Stops, restarts or disables a service
    severity: HIGH
    category: services
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: systemctl, args: [[stop, restart, kill, disable, mask, isolate]] }
      - { program: [service, rc-service], args: ["*", [stop, restart]] }
      - { program: launchctl, args: [[stop, unload, bootout, disable, remove, kill]] }
      - { program: brew, args: [services, [stop, restart, kill]] }
      - { program: [supervisorctl, pm2, pg_ctl, apachectl], args: [[stop, restart, shutdown, delete, kill]] }
      - { program: nginx, values: { -s: [stop, quit] } }
      - { program: [redis-cli, mysqladmin], args: [[shutdown, SHUTDOWN]] }
      - { program: [docker, podman, docker-compose], args: [[stop, kill, down]] }
      - { program: [docker, podman], args: [[compose, container], [stop, kill, down]] }
      - { program: [docker, podman], args: [rm], flags: [-f] }
      - { program: [kubectl, oc], args: [scale], values: { --replicas: "0" } }
      - { program: [kubectl, oc], args: [rollout, restart] }
      - { program: aws, args: [[ec2, rds, ecs], ["{stop,reboot}-*"]] }
      - { program: [gcloud, az], args: [[compute, vm, webapp, aks], [stop, reset, restart, deallocate]] }
      - { program: flyctl, args: [[machine, machines, apps], [stop, restart, suspend]] }
      - { program: heroku, args: [["ps:{stop,restart}", restart, "maintenance:on"]] }
    message: Check who uses it, and tell the user before it goes down.
    examples:
      match: ["systemctl stop nginx", "kubectl scale deploy web --replicas 0"]
      pass: ["systemctl status nginx", "docker compose up -d"]
