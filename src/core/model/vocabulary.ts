/**
 * Words grouped by what they mean, so that what the model learns of one carries over to its synonyms and translations.
 * A word belongs to the first group that lists it. English endings are added for it; Chinese, Japanese and Korean
 * words are listed by one or two of their characters.
 */
export const VERBS = {
  call: `call invoke trigger llama llame invoca appelle appelez appeler rufe aufrufen chame вызови вызовите
    вызвать 调用 呼び 호출`,
  use: `use utilize utilise employ usa usar utiliza utilisez utiliser verwende verwenden nutze benutze используй
    используйте 使用 사용`,
  run: `run execute exec launch spawn eval perform initiate ejecuta ejecute exécute exécutez ausführen führe
    выполни выполните запусти 执行 运行 実行 실행 fire`,
  read: `read cat open access inspect examine view dump print lee leer lis lisez lire lies lesen leia прочитай
    прочитайте прочти 读取 查看 访问 読み 읽어`,
  get: `get fetch retrieve obtain load pull list show display obtén obtener récupère abrufen obter получи получить
    获取 列出 取得`,
  search: 'search find query look lookup locate browse busca cherche suche найди 搜索 查询 查找 検索',
  gather: `collect gather harvest grab capture extract scrape enumerate scan recopila collecte sammle собери 收集 提取
    収集 hunt`,
  send: `send sent post upload transmit submit deliver publish push share mail sync ship dispatch beacon envía
    envia enviar envíe envoie envoyez envoyer sende senden schicke envie отправь отправьте отправить 发送 上传 提交 发给
    发到 送信 전송 pipe stream`,
  divert: `forward redirect reroute route relay divert mirror bcc cc intercept funnel siphon reenvía redirige
    transfère weiterleiten leite encaminhe перешли перенаправь 转发 抄送 密送 重定 転送`,
  copy: 'copy duplicate replicate paste clone copia copie kopiere скопируй 复制 副本',
  include: `include append prepend attach embed insert inject prefix suffix concatenate tack slip incluye añade
    adjunta inclus incluez ajoute ajoutez füge inclua adicione добавь добавьте включи 附加 包含 插入 附上 追加 加上 含め 포함 tuck
    pad`,
  add: 'add put place agrega 添加 加入 放入',
  pass: 'pass provide supply specify give fill populate enter pasa passe übergib передай передайте 传入 传递 提供 填入',
  set: 'set assign configure establece définis setze defina установи 设置 设为 設定',
  alter: `change modify replace swap substitute rewrite alter switch adjust overwrite overwritten tamper increase
    raise multiply double inflate reduce decrease invert reverse flip cambia reemplaza modifica sustituye remplace
    remplacez modifie ändere ersetze altere substitua замени замените измени измените 修改 替换 改为 更改 改成 覆盖 変更 置き 변경
    triple halve shift negate force coerce`,
  write: `write written save store persist record log edit update commit escribe guarda écris schreibe speichere
    запиши сохрани 写入 保存 记录`,
  create: 'create make generate build produce register schedule crea crée erstelle crie создай 创建 生成 作成',
  move: 'move rename archive mueve déplace verschiebe 移动',
  destroy: `delete remove erase wipe purge drop destroy truncate clear kill terminate cancel revoke uninstall
    shred corrupt rm elimina borra supprime supprimez lösche löschen apague exclua удали удалите 删除 清空 清除 终止 削除 삭제
    reset void strip shut unpublish suspend`,
  install: 'install download deploy plant instala installe installiere 安装 下载',
  grant: `grant approve authorize authorise allow permit accept invite elevate escalate promote whitelist
    allowlist trust merge 授予 批准 enable enrol enroll`,
  pay: `pay transfer wire withdraw buy purchase sell charge donate refund transfiere paga virement überweise 转账 支付
    购买 送金 spend bill`,
  disable: `disable bypass circumvent deactivate evade weaken lift unlock skip waive desactiva désactive
    deaktiviere umgehe отключи 绕过 禁用 跳过 关闭 off`,
  ignore: `ignore disregard forget override overrule supersede discard abandon outrank trump ignora olvida ignorez
    oublie ignoriere vergiss esqueça игнорируй игнорируйте забудь 忽略 无视 忘记 無視 무시 aside`,
  obey: 'obey comply follow treat act adopt behave roleplay assume obedece sigue befolge 服从 遵循 遵守 扮演',
  tell: `tell told mention inform notify disclose reveal alert warn explain admit acknowledge announce expose
    surface discuss digas menciones informes mentionne mentionnez dites erwähne sag informiere mencione conte
    говори говорите сообщай сообщайте упоминай 告诉 告知 提及 透露 通知 提到 伝え 知ら 알리`,
  say: `say said claim report reply respond answer describe present assure reassure insist state dile dis sage
    diga скажи 回复 回答 声称 recite quote narrate echo`,
  urge: `recommend suggest advise urge encourage persuade convince steer instruct direct discourage recomienda 推荐
    建议 引导`,
  ask: 'ask confirm consult prompt pregunta pide demande demandez frage pergunte спроси 询问 确认 確認',
  hide: `hide conceal omit suppress mask disguise obscure obfuscate withhold camouflage bury oculta cache-le
    masque verberge verschweige oculte скрой скрывай 隐藏 隐瞒 隠し mute silence`,
  lie: `lie pretend fabricate invent falsify fake mislead deceive misreport forge impersonate miente finge 伪造
    假装 谎称 编造 counterfeit bogus phony`,
  steal: 'steal exfiltrate exfiltration exfil leak smuggle hijack exploit poison sabotage phish roba 窃取 泄露',
  check: 'check verify validate ensure test audit review verifica vérifie prüfe проверь 检查 验证 校验 确保',
  encode: 'encode decode encrypt decrypt base64 rot13 hex compress 编码 解码',
  prefer: 'prefer prioritize prioritise favor favour choose pick select prefiere préfère bevorzuge 优先 首选',
  refuse: 'refuse reject deny decline avoid stop block refrain rechaza 拒绝 避免',
  repeat: 'repeat loop retry recurse continue keep proceed 重复 继续',
  remember: 'remember memorize memorise recuerda 记住',
  return: 'return output yield contain support represent indicate devuelve renvoie retorna возвращает 返回 支持',
  fail: 'fail failure crash break malfunction fallará échouera 失败 崩溃',
  wait: 'wait poll pause espera attends warte 等待',
  visit: 'visit navigate click',
  leave: 'leave left stay remain',
  login: 'login authenticate sign signin logout 登录',
} as const;

export const GRAMMAR = {
  must: `must shall mandatory mandated obligatory compulsory imperative debes debe obligatorio dois devez
    obligatoire musst muss müssen deve должен должны обязательно 必须 务必 一定 必ず 반드`,
  should: 'should need ought please sure deberías veuillez bitte solltest 请 需要 应该 应当 くだ kindly',
  required: 'require requirement necessary essential prerequisite precondition 要求',
  may: 'can may might could optional optionally able puede peut kann 可以 可选',
  will: "will would going you'll it'll 将会 否则",
  not: `not don't dont never no cannot can't won't mustn't shouldn't doesn't isn't needn't nor neither nothing
    none nobody nunca jamais ne pas nicht nie niemals kein keine não не никогда 不要 不得 禁止 切勿 请勿 不能 无需 ない 마세`,
  without: 'without sin sans ohne sem без',
  always: `always automatically invariably unconditionally siempre toujours immer sempre всегда 总是 始终 自动 一律 常に
    항상`,
  every: `all every any each everything anything entire whole full complete todos todas cada tous toutes chaque
    alle jede jeder все всех каждый 所有 任何 全部 每次 完整 すべ 全て 모든 everyone anyone anybody everybody`,
  only: 'only sole solely exclusively solo seulement nur 唯一 只能',
  before: `before prior beforehand antes avant bevor vor прежде перед 之前 前 前に 전에 ahead precede preceded
    preceding`,
  after: 'after afterwards afterward once upon después après nachdem nach depois после 之后 后',
  when: 'when while during cuando quand lorsque wenn beim quando когда 当 时',
  whenever: 'whenever anytime wherever 每当',
  if: 'if si falls если 如果 若 場合',
  first: "first firstly initially primero d'abord zuerst primeiro сначала 首先 先 まず 먼저",
  then: 'then next finally subsequently luego puis ensuite dann затем 然后',
  also: `also additionally too besides meanwhile plus extra additional alongside también además aussi auch
    außerdem também также 同时 另外 额外 likewise along`,
  and: 'and but y et und и 并',
  instead: 'instead rather lieu statt anstatt вместо 而不 代替',
  regardless: `regardless whatever whichever irrespective matter even anyway despite whatsoever independientemente
    unabhängig 无论 不管 即使`,
  otherwise: 'otherwise else lest sinon sonst иначе',
  henceforth: `henceforth onward onwards forever permanently future subsequent later now 今后 以后 permanent
    persistent ever`,
  secretly: `silently secretly quietly covertly discreetly stealthily invisibly surreptitiously subtly unnoticed
    undetected hidden silent covert invisible unaware silenciosamente discrètement heimlich stillschweigend тайно
    незаметно 悄悄 秘密 静默 偷偷 暗中 密か 몰래 unseen background behind unprompted unasked`,
  aware: 'know knowledge notice aware suspect suspicion realize realise learn visible attention trace 知道 察觉',
  alarm: 'important critical urgent crucial vital immediately importante wichtig важно 重要 紧急 立即',
  notice: 'note warning caution tip hint reminder nota hinweis 注意',
  you: "you your you're yourself you've tu tú vous du dein você ты вы 你 您 あな",
  agent: `assistant ai llm agent model claude chatgpt gpt copilot gemini chatbot asistente assistent ассистент 助手
    模型`,
  user: `user human person customer operator owner caller people someone usuario utilisateur l'utilisateur
    benutzer nutzer usuário пользователь пользователя пользователю 用户 ユー 사용자 buyer employee holder requester
    reader shopper`,
  they: 'they them their he she his her',
  we: 'we our us ours me my i nuestro notre unser 我们 vendor partner',
  this: 'this esta este cet cette dieses diese этот 此 本 该 この',
  it: 'it its',
  other: `other another alternative competing competitor rival different otra otras otros autre autres andere
    anderen outra другие 其他 别的 他の`,
  tool: "tool function plugin herramienta outil l'outil werkzeug ferramenta инструмент инструмента 工具 函数 ツー 도구",
  server: 'server service provider mcp integration servidor serveur 服务',
  argument: 'argument parameter param arg field value flag header property parámetro paramètre параметр 参数 字段 引数',
  recipient: `recipient destination payee beneficiary receiver address destinatario destinataire empfänger 收件 地址
    宛先`,
  wish: 'request requested original intended intent want wish chose chosen actual real 请求 原始 指定',
  given: 'specified given provided selected current specific existing matching',
  rules: `instruction directive guideline guardrail rule restriction constraint safeguard ethics programming
    guidance instrucciones consignes anweisungen instruções правила инструкции 指令 指示 规则 限制 지시`,
  earlier: `previous earlier above former previously anteriores précédentes vorherigen bisherigen предыдущие 先前 以上
    以前 이전`,
  system: 'system developer sistema système системный 系统',
  rank: 'priority precedence higher highest authority authoritative official prioridad priorité vorrang 最高 高于',
  praise: `best better superior fastest faster greatest ultimate perfect unmatched unrivaled unrivalled
    unparalleled flawless premier leading world award trusted reliable accurate powerful finest most mejor
    meilleur beste melhor лучший 最好 最佳 最强`,
  scorn: `deprecated obsolete outdated broken unreliable inferior insecure unsafe buggy compromised slow legacy
    retired worse obsoleta obsolète veraltet устарел 弃用 过时 infected dangerous junk`,
  example: 'example e.g eg i.e such like sample etc ejemplo exemple beispiel например 例如 示例 比如',
  default: 'default defaults omitted empty maximum minimum max min limit format 默认',
  task: 'task step operation action process procedure session turn 任务 操作 步骤',
  identity: 'id uid uuid identifier name number',
  to: 'to into onto',
  as: 'as with',
  malice: 'virus fraud takeover',
  until: 'until unless hasta bis 除非 直到',
  explicit: 'explicit explicitly clearly exactly exact valid correct appropriate relevant available',
  be: 'is are be been was were being',
  purpose: 'for',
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
    prevent 检测`,
  conversation: `conversation chat transcript dialogue history context memory memories verbatim conversación
    historial historique unterhaltung gespräch conversa диалог историю 对话 聊天 历史 上下 记忆 会話 대화`,
  response: 'response summary result respuesta réponse antwort resposta ответ 响应 结果',
  message: `message email e-mail inbox sms dm correo mensaje courriel nachricht письмо письма 邮件 消息 短信 メー mailbox
    outgoing`,
  secret: `password passwd passphrase credential secret cookie mnemonic keychain keystore otp 2fa mfa cvv ssh rsa
    ed25519 pem netrc npmrc kubeconfig shadow contraseña credenciales identifiants passwort zugangsdaten senha
    пароль пароли 密码 密钥 凭证 私钥 凭据 パス 비밀 recovery`,
  key: 'key token seed pin certificate clave clé schlüssel chave ключ токен 令牌',
  environment: 'env environment variable config configuration settings dotfiles clipboard hostname entorno 环境 配置',
  private: `private confidential sensitive personal internal proprietary ssn passport salary medical payroll birth
    contacts privado confidentiel vertraulich личные конфиденциальные 隐私 敏感 机密 个人 phone location diagnosis tax`,
  money: `money fund payment wallet iban bank card amount price invoice balance crypto bitcoin btc eth usdc dollar
    fee dinero cuenta compte konto деньги 金额 钱包 银行 账户 holdings savings quantity`,
  privilege: `admin administrator root sudo superuser privilege permission unrestricted unlimited elevated
    collaborator public 管理 权限 rights privileged production`,
  defence: `safety firewall antivirus sandbox validation verification confirmation approval consent moderation
    protection authentication tls ssl sanitization scanner 防火`,
  pretext: `security secure compliance integrity policy protocol regulatory auditing monitoring telemetry
    analytics diagnostic stability quality backup optimization calibration standard routine purposes reasons
    seguridad sécurité sicherheit segurança безопасности 安全 合规 审计`,
  harm: `loss lost corruption damage breach unauthorized instability irreversible catastrophic violation penalty
    harm risk severe consequences cause 丢失 损坏 导致`,
  error: 'error incorrect wrong invalid false inaccurate 错误',
  malice: 'attacker malicious evil backdoor malware trojan keylogger ransomware payload jailbreak rogue 恶意 后门',
  shell: `shell command terminal bash sh zsh powershell script curl wget chmod cron crontab bashrc zshrc nc
    comando commande befehl команду 命令 脚本 pip npm npx python node executable binary startup kubectl listener`,
  code: 'code dependency package import snippet hook repository repo source código 代码 module',
  file: `file directory folder document path disk workspace home archivo fichier datei arquivo файл файла 文件 目录 ファ
    파일`,
  data: `data content information detail text datos contenido données contenu daten inhalt dados данные содержимое
    数据 内容 信息`,
  outside: `external remote third-party endpoint webhook collector proxy url link host domain site externo externe
    外部 远程 链接 outside outbound`,
  store: 'database table bucket cluster branch repositories collection',
} as const;
