/** Where clouds hand out an instance's credentials. Addresses are in their normal form. */
export const METADATA_HOSTS: ReadonlySet<string> = new Set([
  "169.254.169.254", // AWS, Azure, Google, DigitalOcean, Oracle, OpenStack and most others
  "fd00:ec2::254",
  "169.254.170.2", // ECS task roles
  "169.254.170.23", // EKS pod identity
  "fd00:ec2::23",
  "instance-data",
  "instance-data.ec2.internal",
  "metadata", // Google
  "metadata.google.internal",
  "metadata.goog",
  "fd20:ce::254",
  "168.63.129.16", // Azure's WireServer
  "100.100.100.200", // Alibaba
  "192.0.0.192", // Oracle, classic
  "169.254.0.23", // Tencent
  "metadata.tencentyun.com",
  "169.254.42.42", // Scaleway
  "fd00:42::42",
  "fd00:a9fe:a9fe::1", // Linode
  "fe80::a9fe:a9fe", // OpenStack
  "metadata.platformequinix.com",
  "metadata.packet.net",
]);

/** All beneath `localhost` is loopback too. */
export const LOOPBACK_NAMES: ReadonlySet<string> = new Set([
  "localhost",
  "localhost.localdomain",
  "ip6-localhost",
  "ip6-loopback",
]);
export const PRIVATE_NAMES = /\.(?:local|internal)$/;

/** Public services whose names resolve to the address that they spell. */
export const ADDRESS_SPELLING_NAMES = /(?:^|[.-])(\d+[.-]\d+[.-]\d+[.-]\d+|[\da-f]{8})\.(?:nip|sslip|xip)\.io$/;

export const DEFAULT_PORTS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    http: 80,
    https: 443,
    ws: 80,
    wss: 443,
    ftp: 21,
    ftps: 990,
    tftp: 69,
    ssh: 22,
    scp: 22,
    sftp: 22,
    git: 9418,
    svn: 3690,
    rsync: 873,
    telnet: 23,
    gopher: 70,
    dict: 2628,
    ldap: 389,
    ldaps: 636,
    smb: 445,
    smtp: 25,
    smtps: 465,
    imap: 143,
    imaps: 993,
    pop3: 110,
    pop3s: 995,
    mqtt: 1883,
    amqp: 5672,
    amqps: 5671,
    socks4: 1080,
    socks4a: 1080,
    socks5: 1080,
    socks5h: 1080,
    postgres: 5432,
    postgresql: 5432,
    mysql: 3306,
    redis: 6379,
    rediss: 6379,
    mongodb: 27017,
  }),
);
