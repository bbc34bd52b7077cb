import type { ProgramModel, Use } from "../model.js";
import { ANY_PEER, type Behaviour, each, unseen, valued } from "../shorthand.js";

const PASSWORD_SOURCE: Use[] = [{ as: "data" }, { as: "load", match: "^file:(.+)" }];

const PASSWORDS = valued("-pass -passin -passout -password", PASSWORD_SOURCE);

/** Its commands share the flags that name files. The rest are names of algorithms and fields, too many to list. */
const FILES: Behaviour = {
  openFlags: true,
  options: {
    data: `-addext -connect_timeout -days -ext -extensions -inform -iter -iv -k -K -keyform -macopt -md -name -newkey
      -outform -pkeyopt -S -set_serial -subj -algorithm -hmac -checkend -nameopt`,
    load: `-CA -CAfile -CAkey -cert -certfile -config -extfile -inkey -key -kfile -prverify -rand -signature
      -signkey -sigfile -untrusted`,
    name: "-CApath",
    write: "-CAserial -keylogfile -keyout -msgfile -out -sess_out -writerand",
    code: "-engine -provider -provider-path",
  },
  flags: PASSWORDS,
};

/** These print what they read, or a form of it that can be turned back. */
const PRINTING = { ...FILES, options: { ...FILES.options, read: "-in" } };

/** Only for a digest do `-sign` and `-verify` name a key. */
const DIGEST: Behaviour = { ...PRINTING, flags: [...valued("-sign -verify", "load"), ...PASSWORDS], operands: "read" };

const TLS_CLIENT: Behaviour = {
  ...FILES,
  options: {
    ...FILES.options,
    data: "-alpn -cipher -ciphersuites -servername -starttls -verify -verify_hostname",
    host: "-connect -host -proxy",
    port: "-port",
    send: "-early_data",
  },
  operands: "host",
};

export const openssl: ProgramModel = {
  names: ["openssl", "libressl"],
  syntax: "single-dash",
  subcommands: [
    ...each(
      `enc base64 aes-* aes128 aes256 des* chacha20 zlib x509 rsa dsa ec pkey pkcs7 pkcs8 pkcs12 crl crl2pkcs7 asn1parse
      rsautl pkeyutl dhparam ecparam`,
      { ...PRINTING, operands: "guess" },
    ),
    {
      names: ["req"],
      ...PRINTING,
      operands: "guess",
      effects: [{ as: "write", value: "privkey.pem", when: ["-newkey"], unless: ["-keyout"] }],
    },
    ...each("smime cms gendsa", { ...PRINTING, operands: "load" }),
    ...each("dgst md5 sha1 sha224 sha256 sha384 sha512 sha3-*", DIGEST),
    ...each("genrsa genpkey rand passwd prime version list ciphers speed info errstr help", {
      ...PRINTING,
      operands: "data",
    }),
    { names: ["verify"], ...FILES, operands: "load" },
    { names: ["ca"], ...PRINTING, operands: "guess", effects: [unseen("write")] },
    ...each("s_client s_time", TLS_CLIENT),
    {
      names: ["s_server"],
      ...FILES,
      switches: "-WWW -HTTP",
      operands: "data",
      effects: [ANY_PEER, { as: "send", value: ".", tree: true, when: ["-WWW", "-HTTP"] }],
    },
  ],
  // Without a command, old versions read commands from their input.
  stdin: "code",
  environment: { OPENSSL_CONF: "load" },
};
