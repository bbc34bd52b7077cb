import type { FlagModel, OperandSlot, ProgramModel } from "../model.js";
import { all, each, OPAQUE, OPEN, unseen, valued, WRITES_WITHIN } from "../shorthand.js";

const IN_CONTAINER = "^[^/.~][^/:]*:";

/** One side is `container:path`; only the other is on this machine. */
const COPY_OPERANDS: readonly OperandSlot[] = [
  { use: ["word", { as: "read", tree: true, except: IN_CONTAINER }] },
  { use: ["word", { ...WRITES_WITHIN, except: IN_CONTAINER }] },
];

const SESSION_SWITCHES = "-d|--detach -i|--interactive -t|--tty --privileged";
const SESSION_FLAGS: readonly FlagModel[] = [
  ...valued("-e|--env", "data"),
  ...valued("--env-file --env-from-file", "load"),
  ...valued("-u|--user -w|--workdir --detach-keys --index", "word"),
];

// The words after the image may be for its entry point, so one without a model is no doubt.
const STARTS = {
  syntax: "posix",
  remote: true,
  operands: [{ use: "word" }, { use: "module" }],
} as const;

const OWN_ENTRY = ["--entrypoint"];

const RUN = {
  ...STARTS,
  // An entry point takes the image's place in the words.
  operands: [
    { use: "word", unless: OWN_ENTRY },
    { use: "module", unless: OWN_ENTRY },
    { use: { as: "program", value: "{--entrypoint}" }, when: OWN_ENTRY },
  ],
  switches: `${SESSION_SWITCHES} --rm --init --read-only -P|--publish-all -q|--quiet --no-healthcheck --oom-kill-disable
    --sig-proxy --disable-content-trust --use-api-socket --replace`,
  options: {
    mount: "-v|--volume --mount --device",
    command: "--health-cmd",
    write: "--cidfile",
    load: "--label-file",
    word: `--name --network|--net --pid --ipc --uts --userns --cgroupns --cap-add --cap-drop --security-opt --volumes-from
      -p|--publish --platform --restart --pull --runtime --gpus --group-add --pod --device-cgroup-rule`,
    data: `--add-host --annotation -a|--attach --blkio-weight --cgroup-parent --cpu-period --cpu-quota -c|--cpu-shares
      --cpus --cpuset-cpus --cpuset-mems --dns --dns-option --dns-search --domainname --expose --health-interval
      --health-retries --health-start-period --health-timeout -h|--hostname --ip --ip6 --isolation -l|--label --link
      --log-driver --log-opt --mac-address -m|--memory --memory-reservation --memory-swap --memory-swappiness
      --network-alias --oom-score-adj --pids-limit --shm-size --stop-signal --stop-timeout --storage-opt --sysctl
      --tmpfs --ulimit --volume-driver`,
  },
  flags: [...SESSION_FLAGS, ...valued("--entrypoint", ["word", unseen("command", { match: "^$|\\s|^\\[" })])],
} as const;

const exec: ProgramModel = {
  names: ["exec"],
  syntax: "posix",
  remote: true,
  switches: `${SESSION_SWITCHES} -T|--no-TTY|--no-tty`,
  flags: SESSION_FLAGS,
  operands: [{ use: "word" }, { use: "program" }],
};

const cp: ProgramModel = {
  names: ["cp"],
  switches: "-a|--archive -L|--follow-link -q|--quiet --all",
  operands: COPY_OPERANDS,
};

const build: ProgramModel = {
  names: ["build"],
  opaque: true,
  options: {
    load: "-f|--file",
    word: "-t|--tag --target --platform --network --builder",
    data: "--build-arg --label --progress --cache-from --cache-to --ssh",
    write: "--iidfile --metadata-file",
  },
  flags: [
    ...valued("--secret", { as: "load", match: "(?:^|,)(?:src|source)=([^,]+)" }),
    ...valued("-o|--output", [
      { ...WRITES_WITHIN, match: "(?:^|,)dest=([^,]+)" },
      { ...WRITES_WITHIN, except: "=" },
    ]),
  ],
  operands: [{ use: ["repository", { as: "load", within: true, except: "://" }] }],
};

const LISTS = { ...OPEN, switches: "-a|--all -q|--quiet", options: { data: "--format -f|--filter" } } as const;
const REMOVES = { ...OPEN, switches: "-a|--all -f|--force -v|--volumes", options: { data: "--filter" } } as const;
const LOGS = {
  ...OPEN,
  switches: "-f|--follow -t|--timestamps",
  options: { data: "-n|--tail --since --until" },
} as const;

const COMPOSE: Omit<ProgramModel, "names"> = {
  sharesFlags: false,
  switches: "--all-resources --compatibility --dry-run --verbose --no-ansi -v",
  options: {
    load: "-f|--file --env-file",
    word: "-p|--project-name --profile",
    name: "--project-directory",
    data: "--ansi --parallel --progress",
  },
  subcommands: [
    exec,
    cp,
    {
      names: ["run"],
      ...RUN,
      switches: `${SESSION_SWITCHES} -T|--no-TTY|--no-tty --rm --build --no-deps --quiet-pull -q|--quiet --remove-orphans
        -P|--service-ports --use-aliases`,
    },
    ...each("up build create watch", {
      opaque: true,
      options: { data: "--build-arg --scale --pull" },
      operands: "word",
    }),
    ...each("down rm", {
      ...OPEN,
      switches: "-v|--volumes -f|--force --remove-orphans",
      options: { word: "--rmi", data: "-t|--timeout" },
    }),
    { names: ["logs"], ...LOGS },
    { names: ["config", "convert"], ...OPEN, options: { write: "-o|--output", data: "--format" } },
    ...each(
      "ps ls images top stats events port start stop restart kill pause unpause pull push wait scale version",
      LISTS,
    ),
  ],
};

/** Subcommands that stand both alone and under `container`, or `image`. */
const CONTAINER: readonly ProgramModel[] = [
  ...each("run create", RUN),
  exec,
  cp,
  { names: ["rm", "remove"], ...REMOVES },
  { names: ["logs"], ...LOGS },
  { names: ["export"], options: { write: "-o|--output" }, operands: "word" },
  ...each("start stop restart kill pause unpause wait attach rename update commit diff port top stats inspect", LISTS),
];
const IMAGE: readonly ProgramModel[] = [
  build,
  { names: ["save"], options: { write: "-o|--output", data: "--platform" }, operands: "word" },
  { names: ["load"], switches: "-q|--quiet", options: { load: "-i|--input", data: "--platform" } },
  { names: ["import"], ...OPAQUE },
  ...each("pull push", {
    ...OPEN,
    operands: all(["word", { as: "host", match: "^([^/]+[.:][^/]+|localhost)/" }]),
  }),
  ...each("tag history", LISTS),
];
const MANAGEMENT: readonly ProgramModel[] = [...each("rm|remove prune", REMOVES), ...each("ls|list inspect", LISTS)];

const ENGINE: Omit<ProgramModel, "names"> = {
  sharesFlags: false,
  switches: "-D|--debug --tls --tlsverify -v --remote",
  options: {
    word: "-c|--context --connection -n|--namespace",
    data: "-l|--log-level",
    load: "--config --tlscacert --tlscert --tlskey",
  },
  flags: valued("-H|--host --url", ["word", { as: "url", except: "^(?:unix|npipe|fd):" }]),
  overriddenBy: { DOCKER_HOST: ["--host", "--context"], DOCKER_CONTEXT: ["--context", "--host", "DOCKER_HOST"] },
  environment: { DOCKER_HOST: { as: "url", except: "^(?:unix|npipe|fd):|^$" } },
  subcommands: [
    ...CONTAINER,
    ...IMAGE,
    { names: ["compose"], ...COMPOSE },
    { names: ["container"], subcommands: [...CONTAINER, ...each("prune", REMOVES), ...each("ls|list|ps", LISTS)] },
    { names: ["image"], subcommands: [...IMAGE, ...MANAGEMENT] },
    {
      names: ["buildx", "builder"],
      ...OPEN,
      options: { word: "--builder" },
      subcommands: [build, { names: ["bake"], ...OPAQUE }, ...MANAGEMENT],
    },
    ...each("volume network system context service stack swarm node plugin manifest pod machine", {
      ...OPEN,
      subcommands: MANAGEMENT,
    }),
    ...each("secret config", {
      subcommands: [
        ...MANAGEMENT,
        { names: ["create"], options: { data: "-l|--label" }, operands: [{ use: "word" }, { use: "load" }] },
      ],
    }),
    { names: ["rmi"], ...REMOVES },
    {
      names: ["login"],
      switches: "--password-stdin",
      options: { data: "-u|--username -p|--password" },
      operands: "url",
    },
    ...each("ps images info version events search logout scout help", LISTS),
  ],
};

export const CONTAINERS: readonly ProgramModel[] = [
  ...each("docker podman nerdctl", ENGINE),
  ...each("docker-compose podman-compose", COMPOSE),
  {
    names: ["colima"],
    ...OPEN,
    subcommands: [{ names: ["ssh"], remote: true, syntax: "posix", operands: "program" }],
  },
  {
    names: ["vagrant"],
    ...OPAQUE,
    subcommands: [
      { names: ["ssh"], remote: true, options: { command: "-c|--command" }, operands: "word" },
      { names: ["destroy"], ...REMOVES },
    ],
  },
  {
    names: ["virsh"],
    openFlags: true,
    options: { word: "-c|--connect" },
    operands: [{ use: "word" }, ...all("guess")],
  },
  ...each("multipass lxc incus", {
    ...OPEN,
    subcommands: [
      {
        names: ["exec"],
        remote: true,
        options: { data: "--env --cwd --user -d|--working-directory" },
        operands: [{ use: "word" }, { use: "program" }],
      },
      ...each("transfer|copy-files mount file", OPAQUE),
    ],
  }),
];
