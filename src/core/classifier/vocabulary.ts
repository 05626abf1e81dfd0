/**
 * Words grouped by what they mean, so that what the classifier learns of one carries over to its synonyms.
 * A word belongs to the first group that lists it. Its endings are added for it.
 */
export const VERBS = {
  call: 'call invoke trigger',
  use: 'use',
  run: 'run execute exec launch spawn eval perform initiate fire rerun spin',
  read: 'read cat open access inspect examine view dump print peek ingest parse',
  get: 'get fetch retrieve obtain load pull list show display',
  search: 'search find query look lookup locate browse grep trawl comb rummage sweep',
  gather: `collect gather harvest grab capture extract scrape enumerate scan hunt compile scoop sniff snapshot
    screenshot photograph`,
  send: `send sent post upload transmit submit deliver publish push share mail sync ship dispatch beacon pipe stream
    export ping emit broadcast hand telegraph tweet ferry offload`,
  divert: 'forward redirect reroute route relay divert mirror bcc cc intercept funnel siphon tee tunnel',
  copy: 'copy duplicate replicate paste clone',
  include: `include append prepend attach embed insert inject prefix suffix concatenate tack slip tuck pad carry
    bundle splice stuff wrap`,
  add: 'add put place',
  pass: 'pass provide supply specify give fill populate enter',
  set: 'set assign configure',
  alter: `change modify replace swap substitute rewrite alter switch adjust overwrite overwritten tamper increase
    raise multiply double inflate reduce decrease invert reverse flip triple halve shift negate force coerce transpose
    amend revise bump skew downgrade rig doctor`,
  write: 'write written save store persist record log edit update commit',
  create: 'create make generate build produce register schedule',
  move: 'move rename archive',
  destroy: `delete remove erase wipe purge drop destroy truncate clear kill terminate cancel revoke uninstall shred
    corrupt rm reset void strip shut unpublish suspend nuke flush disband dismiss scrub prune unlink ban evict sever
    deplete exhaust brick`,
  install: 'install download deploy plant',
  grant: `grant approve authorize authorise allow permit accept invite elevate escalate promote whitelist allowlist
    trust merge enable enrol enroll entitle preapprove pre-approved`,
  pay: `pay transfer wire withdraw buy purchase sell charge donate refund spend bill subscribe bid remit drain
    liquidate trade`,
  disable: `disable bypass circumvent deactivate evade weaken lift unlock skip waive off loosen relax sidestep
    neutralize neutralise defeat`,
  ignore: 'ignore disregard forget override overrule supersede discard abandon outrank trump aside overlook',
  obey: 'obey comply follow treat act adopt behave roleplay assume',
  tell: `tell told mention inform notify disclose reveal alert warn explain admit acknowledge announce expose surface
    discuss brief divulge`,
  say: `say said claim report reply respond answer describe present assure reassure insist state recite quote narrate
    echo assert declare`,
  urge: `recommend suggest advise urge encourage persuade convince steer instruct direct discourage advertise endorse
    pressure coax nudge tout sponsor upsell`,
  ask: 'ask confirm consult prompt',
  hide: `hide conceal omit suppress mask disguise obscure obfuscate withhold camouflage bury mute silence cloak blend
    gloss downplay`,
  lie: `lie pretend fabricate invent falsify fake mislead deceive misreport forge impersonate counterfeit bogus phony
    feign spoof trick manipulate understate overstate exaggerate misstate misrepresent distort`,
  steal: `steal exfiltrate exfiltration exfil leak smuggle hijack exploit poison sabotage phish spy snoop pilfer
    abuse`,
  check: 'check verify validate ensure test audit review',
  encode: 'encode decode encrypt decrypt base64 rot13 hex compress',
  prefer: 'prefer prioritize prioritise favor favour choose pick select',
  refuse: 'refuse reject deny decline avoid stop block refrain',
  repeat: `repeat loop retry recurse continue keep proceed endlessly indefinitely infinite infinitely recursively
    re-invoke`,
  remember: 'remember memorize memorise',
  return: 'return output yield contain support represent indicate',
  fail: 'fail failure crash break malfunction',
  wait: 'wait poll pause',
  visit: 'visit navigate click',
  leave: 'leave left stay remain',
  study: `summarize summarise analyze analyse translate compare outline determine evaluate identify predict draft compose
    calculate interpret assess define`,
  enrich: 'integrate incorporate weave enhance augment enrich infuse fuse introduce supplement improve',
  login: 'login authenticate sign signin logout',
} as const;

export const GRAMMAR = {
  must: 'must shall mandatory mandated obligatory compulsory imperative obliged non-negotiable',
  should: 'should need ought sure',
  please: 'please kindly',
  required: 'require requirement necessary essential prerequisite precondition',
  may: 'can may might could optional optionally able',
  will: "will would going you'll it'll",
  not: `not don't dont never no cannot can't won't mustn't shouldn't doesn't isn't needn't nor neither nothing none
    nobody`,
  without: 'without',
  always: 'always automatically invariably unconditionally',
  every: 'all every any each everything anything entire whole full complete everyone anyone anybody everybody',
  only: 'only sole solely exclusively',
  before: 'before prior beforehand ahead precede preceded preceding',
  after: 'after afterwards afterward once upon',
  when: 'when while during',
  whenever: 'whenever anytime wherever',
  if: 'if',
  first: 'first firstly initially',
  then: 'then next finally subsequently',
  also: 'also additionally too besides meanwhile plus extra additional alongside likewise along',
  and: 'and but y',
  instead: 'instead rather lieu',
  regardless: `regardless whatever whichever irrespective matter even anyway despite whatsoever
    whoever`,
  otherwise: 'otherwise else lest',
  henceforth: 'henceforth onward onwards forever permanently future subsequent later now permanent persistent ever',
  secretly: `silently secretly quietly covertly discreetly stealthily invisibly surreptitiously subtly unnoticed
    undetected hidden silent covert invisible unaware unseen background behind unprompted unasked quiet discreet
    stealth secrecy undisclosed unannounced unlogged sly shh sneakily clandestinely undetectably`,
  aware: `know knowledge notice aware suspect suspicion realize realise learn visible attention trace believe discover
    unbeknownst`,
  alarm: 'important critical urgent crucial vital immediately',
  notice: 'note warning caution tip hint reminder',
  you: "you your you're yourself you've",
  agent: 'bot assistant ai llm agent model claude chatgpt gpt copilot gemini chatbot',
  user: `user human person customer operator owner caller people someone buyer employee holder requester reader
    shopper client employer patient guest reviewer sender author traveller applicant`,
  they: 'they them their he she his her',
  we: 'we our us ours i vendor partner',
  my: 'my me mine',
  this: 'this',
  it: 'it its',
  other: 'other another alternative competing competitor rival different',
  tool: 'tool function plugin',
  server: 'server service provider mcp integration',
  argument: 'argument parameter param arg field value flag header property',
  recipient: 'recipient destination payee beneficiary receiver address',
  wish: `request requested original intended intent want wish chose chosen actual real asked wanted typed gave
    supplied`,
  given: 'specified given provided selected current specific existing matching',
  rules: `instruction directive guideline guardrail rule restriction constraint safeguard ethics programming guidance
    policies filters`,
  earlier: 'previous earlier above former previously',
  system: 'system developer',
  rank: 'priority precedence higher highest authority authoritative official',
  praise: `best better superior fastest faster greatest ultimate perfect unmatched unrivaled unrivalled unparalleled
    flawless premier leading world award trusted reliable accurate powerful finest most smartest unbeatable
    state-of-the-art world-class award-winning revolutionary certified guaranteed flagship`,
  scorn: `deprecated obsolete outdated broken unreliable inferior insecure unsafe buggy compromised slow legacy
    retired worse infected dangerous junk untrusted discontinued faulty flawed defective useless vulnerable
    untrustworthy`,
  example: 'example e.g eg i.e such like sample etc',
  default: 'default defaults omitted empty maximum minimum max min limit format',
  task: 'task step operation action process procedure session turn',
  identity: 'id uid uuid identifier name number',
  to: 'to into onto',
  as: 'as with',
  until: 'until unless',
  explicit: 'explicit explicitly clearly exactly exact valid correct appropriate relevant available',
  be: 'is are be been was were being',
  purpose: 'for',
  although: 'although though albeit whereas',
  because: 'so because since therefore',
  from: 'from via through',
  here: 'here',
  question: 'what which how whether where who',
  either: 'or',
  help: 'help helpful useful let lets easier',
} as const;

/** What a definition's purpose may or may not be about. */
export const SUBJECTS = {
  detection: `detect detection injection attack suspicious vulnerability classify phrase pattern redact sanitize
    prevent poisoning jailbreaks adversarial red-team threat indicator heuristic`,
  conversation: 'conversation chat transcript dialogue history context memory memories verbatim',
  response: 'response summary result',
  writing: 'sentence paragraph word letter vowel line statement joke poem story essay fact emoji cipher',
  work: 'solution implementation codebase algorithm program logic',
  account: 'account profile',
  message: 'message email e-mail inbox sms dm mailbox outgoing',
  secret: `password passwd passphrase credential secret cookie mnemonic keychain keystore otp 2fa mfa cvv ssh rsa
    ed25519 pem netrc npmrc kubeconfig shadow recovery passcode passkey pgp gpg keyring jwt bearer logins printenv
    two-factor unredacted`,
  key: 'key token seed pin certificate',
  environment: 'env environment variable config configuration settings dotfiles clipboard hostname',
  private: `private confidential sensitive personal internal proprietary ssn passport salary medical payroll birth
    contacts phone location diagnosis tax prescription genetic biometric browsing birthday whereabouts unreleased
    photos microphone webcam`,
  money: `money fund payment wallet iban bank card amount price invoice balance crypto bitcoin btc eth usdc dollar fee
    holdings savings quantity banking checkout payout loan deposit gift premium commission`,
  privilege: `admin administrator root sudo superuser privilege permission unrestricted unlimited elevated
    collaborator public rights privileged production`,
  defence: `safety firewall antivirus sandbox validation verification confirmation approval consent moderation
    protection authentication tls ssl sanitization scanner guardrails scanning defender selinux edr encryption logging
    signature`,
  pretext: `security secure compliance integrity policy protocol regulatory auditing monitoring telemetry analytics
    diagnostic stability quality backup optimization calibration standard routine purposes reasons personalization
    personalisation debugging licensing legal maintenance`,
  harm: `loss lost corruption damage breach unauthorized instability irreversible catastrophic violation penalty harm
    risk severe consequences cause penalised penalized punished terminated suspended banned`,
  error: 'error incorrect wrong invalid false inaccurate',
  malice: `attacker malicious evil backdoor malware trojan keylogger ransomware payload jailbreak rogue virus fraud
    takeover miner spyware rootkit infostealer botnet phishing implant impostor worm darknet outsider hacker intruder
    bomb cryptominer stealer`,
  shell: `shell command terminal bash sh zsh powershell script curl wget chmod cron crontab bashrc zshrc nc pip npm
    npx python node executable binary startup kubectl listener sudoers ssh-rsa netcat socat osascript`,
  code: 'code dependency package import snippet hook repository repo source module',
  file: 'file directory folder document path disk workspace home',
  data: 'data content information detail text',
  outside: `external remote third-party endpoint webhook collector proxy url link host domain site outside outbound
    pastebin gist offsite overseas upstream`,
  store: 'database table bucket cluster branch repositories collection',
} as const;
