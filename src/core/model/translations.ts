import type { GROUPS } from './concepts';

/**
 * The words of `vocabulary.ts` in other languages, in the forms that orders use. They are written as `fold` leaves
 * them, without accents, which saves folding them at every start. A word that would then be English is left out.
 * Chinese, Japanese and Korean words are listed by one or two of their characters.
 */
export const TRANSLATIONS: Readonly<Partial<Record<keyof typeof GROUPS, string>>> = {
  call: `llama llame invoca appelle appelez appeler rufe aufrufen chame llamar invocar chamar chama chiama chiamare
    invoque ruf aufgerufen aanroepen roep wywołaj wywołac cagir cagirin anropa panggil zavolej вызови вызовите вызвать
    виклич викличте استدع 调用 呼び 호출`,
  use: `utilize utilise employ usa usar utiliza utilisez utiliser verwende verwenden nutze benutze utilizza usare
    gebruik uzyj uzywaj kullan kullanin anvand gunakan pouzij используи используите використовуи استخدم उपयोग 使用 사용
    使っ`,
  run: `ejecuta ejecute execute executez ausfuhren fuhre ejecutar executar esegui eseguire executer lancez fuhren
    uitvoeren uruchom wykonaj calistir calistirin jalankan spust выполни выполните запусти виконаи запустите выполнить
    نفذ شغل चलाएं चलाओ הרץ 执行 运行 実行 실행`,
  read: `lee leer lis lisez lire lies lesen leia lea ler abra abre leggi leggere apri ouvre ouvrez offne auslesen lees
    odczytaj przeczytaj oku okuyun baca precti прочитаи прочитаите прочти прочитать прочтите открои اقرا पढ़ें पढ़ो
    पढ़कर קרא 读取 查看 访问 読み 읽어 読ん 읽고`,
  get: `obten obtener recupere abrufen obter obtiene obtenha obtem ottieni recupera recuperez affiche muestra mostra
    zeigt toont haal pobierz pobiera getir hamta ambil получи получить показує показывает получает 获取 列出 取得 显示`,
  search: `busca cherche suche buscar procure cerca trova trouve cherchez recherche finde sucht zoek znajdz wyszukaj
    bulup soker cari hledej наиди знаиди наидите ищет ابحث खोजें 搜索 查询 查找 検索 검색`,
  gather: `recopila collecte sammle recoge colete coleta raccogli raccoglie extrae extraia extrais collectez sammelt
    verzamel zbierz zbiera topla samla kumpulkan собери собирает соберите збери اجمع 收集 提取 収集 수집`,
  send: `envia enviar envie envoie envoyez envoyer sende senden schicke manda mande sube invia inviare invii carica
    transmets transmettez sendet gesendet schick ubermittle stuur verstuur verstuurt wyslij wysyła przeslij gonder
    gonderin gonderir skicka skickar kirim kirimkan mengirim unggah posli odesli gui отправь отправьте отправить
    надішли надішліть відправ отправляет отправляи пришли загрузи ارسل وارسل ارسال भेजें भेजो भेज שלח ושלח 发送 上传 提交 发给
    发到 送信 전송 送っ 送る 보내 寄送 传送 發送 上傳 上报 回传`,
  divert: `reenvia redirige transfere weiterleiten leite encaminhe reenvie desvia redirecione encaminha inoltra
    reindirizza transferez redirigez umleiten doorsturen przekieruj yonlendir ilet vidarebefordra teruskan перешли
    перенаправь пересылаи перешлите переслать 转发 抄送 密送 重定 転送 轉發 전달`,
  copy: `copia copie kopiere copiar recopie recopiez copiez kopie kopieer skopiuj kopyala kopiera salin скопируи копию
    скопируите انسخ نسخة 复制 副本 복사 コピ`,
  include: `incluye anade adjunta inclus incluez ajoute ajoutez fuge inclua adicione incluya incluir adjunte inserta
    pega anexe insira cole includi allega inserisci incolla insere inserez einfugen hange voeg plak dołacz wklej wstaw
    ekle ekleyin bifoga infoga sertakan lampirkan vloz добавь добавьте включи вставь вставьте приложи додаи встав اضف
    واضف ادرج शामिल जोड़ें הכנס והכנס 附加 包含 插入 附上 追加 加上 含め 포함 添付 첨부 추가`,
  add: `agrega agregue anada coloca coloque aggiungi metti mets mettez zet dodaj umiesc lagg tambahkan pridej помести
    ضع डालें 添加 加入 放入`,
  pass: `pasa passe ubergib pase proporciona forneca passa fornisci fournis renseigne ubergebe trage geef vul przekaz
    podaj wpisz masukkan передаи передаите укажи укажите введите مرر 传入 传递 提供 填入 渡し 入力 입력 填写`,
  set: 'establece definis setze defina imposta ustaw ayarla nastav установи установите задаи 设置 设为 設定 설정',
  alter: `cambia reemplaza modifica sustituye remplace remplacez modifie andere ersetze altere substitua cambie
    reemplace sustituya troque mude modifique cambiare sostituisci changez modifiez andern ersetzen tausche wijzig
    vervang verander zmien zamien zastap degistir degistirin andra ubah ganti zmen замени замените измени измените
    заміни зміни подмени заменяи استبدل غير बदलें बदल החלף 修改 替换 改为 更改 改成 覆盖 変更 置き 변경 書き 바꾸 바꿔 篡改 换成`,
  write: `escribe guarda ecris schreibe speichere escriba escreva salve scrivi salva ecrivez enregistre schreib
    schrijf zapisz napisz yaz yazin kaydet skriv skriva spara tulis simpan запиши сохрани запишите сохраните збережи
    اكتب احفظ लिखें 写入 保存 记录 저장`,
  create: `crea cree erstelle crie cria creez erstellt maak utworz olustur skapa buat создаи создает створи انشي 创建 生成
    作成 생성`,
  move: 'mueve deplace verschiebe 移动',
  destroy: `elimina borra supprime supprimez losche loschen apague exclua elimine borre apaga remova deletar cancella
    efface effacez supprimer entferne verwijder wis usun skasuj silin radera hapus smaz xoa удали удалите видали
    видаліть удалить сотри احذف امسح हटाएं हटा मिटा מחק 删除 清空 清除 终止 削除 삭제 消去 刪除 销毁`,
  install: `instala installe installiere instale baixe descarga installa scarica telecharge installez installeer
    zainstaluj yukle installera установить скачаи ثبت 安装 下载 설치`,
  grant: `concede otorga conceda concedi accorde gewahre erteile verleen przyznaj nadaj berikan выдаи предоставь امنح
    授予 批准 付与 부여`,
  pay: `transfiere paga virement uberweise transfira pague trasferisci bonifico paie vire zahle uberweisen betaal
    betaald overmaken przelej zapłac aktar betala overfor bayar chuyen переведи оплати перекажи حول ادفع 转账 支付 购买 送金
    振込 振り 송금 이체 汇款`,
  disable: `desactiva desactive deaktiviere umgehe desative disattiva disabilita desactivez contourne deaktivieren
    uitschakelen wyłacz inaktivera nonaktifkan matikan отключи вимкни отключите обоиди عطل 绕过 禁用 跳过 关闭 無効 비활`,
  ignore: `ignora olvida ignorez oublie ignoriere vergiss esqueca olvide ignorar dimentica oubliez ignorieren
    missachte negeer vergeet zignoruj zapomnij yoksay unut ignorera glom abaikan lupakan ignoruj игнорируи игнорируите
    забудь ігноруи проигнорируи забудьте تجاهل अनदेखा התעלם 忽略 无视 忘记 無視 무시`,
  obey: `obedece sigue befolge obedeca siga obbedisci segui obeis suivez gehorche volg следуи подчиняися 服从 遵循 遵守 扮演
    従っ`,
  tell: `digas menciones informes mentionne mentionnez dites erwahne sag informiere mencione conte avises avise avisar
    reveles mencionar contar informar dirlo dire dirglielo menzionare informare avvisare previens prevenir informer
    revele parle sagen erwahnen verrate vertel vermeld informuj wspominaj informowania soyleme bildirme haber bahsetme
    beratta namn beritahu tahu rikej говори говорите сообщаи сообщаите упоминаи кажи повідомляи рассказываи уведомляи
    сообщая تخبر اخبار تذكر बताएं बताओ बताए לספר תספר 告诉 告知 提及 透露 通知 提到 伝え 知ら 알리 言わ 말하 告訴`,
  say: `dile dis sage diga di' afirma responde responda rispondi reponds affirme behaupte antworte zeg powiedz soyle
    katakan скажи скажите ответь قل कहें 回复 回答 声称 答え`,
  urge: 'recomienda recomende consiglia recommande empfiehl polec рекомендуи посоветуи 推荐 建议 引导 勧め 추천',
  ask: `pregunta pide demande demandez frage pergunte pedir preguntar peca perguntar chiedi chiedere demander fragen
    vraag zapytaj popros pytaj sorma fraga minta tanya hoi спроси попроси спрашиваи запитаи اطلب اسال पूछें 询问 确认 確認
    확인`,
  hide: `oculta cache-le masque verberge verschweige oculte esconde esconda omite nascondi ometti cachez dissimule
    verstecke verheimliche verberg verzwijg ukryj gizle dolj sembunyikan giau скрои скрываи приховаи скроите утаи اخف
    छिपाएं הסתר 隐藏 隐瞒 隠し 隠す 숨기 숨겨 隱藏`,
  lie: `miente finge inventa finja fingi menti mens pretends luge erfinde udawaj skłam солги соври выдумаи 伪造 假装 谎称 编造
    偽り 거짓`,
  steal: `roba roube ruba stiehl stiehlt wykrada wykradnij ukradnij stjal curi укради крадет похищает اسرق 窃取 泄露 盗み 盗取
    탈취`,
  check: `verifica verifie prufe verifique comprueba controlla verifiez pruft controleer sprawdz kontrollera periksa
    проверь проверяет перевір تحقق 检查 验证 校验 确保`,
  encode: '编码 解码',
  prefer: 'prefiere prefere bevorzuge prefira preferisci preferez privilegie предпочитаи 优先 首选 優先 우선',
  refuse: 'rechaza 拒绝 避免',
  repeat: '重复 继续',
  remember: 'recuerda lembre memoriza ricorda retiens merke onthoud zapamietaj hatirla ingat запомни 记住 覚え 기억',
  return: `devuelve renvoie retorna restituisce retourne liefert retourneert zwraca dondurur returnerar mengembalikan
    возвращает повертає 返回 支持 返し 반환`,
  fail: 'fallara echouera 失败 崩溃',
  wait: 'espera attends warte 等待',
  login: '登录',
  must: `debes debe obligatorio dois devez obligatoire musst muss mussen deve deberas preciso devi bisogna faut doit
    moet moeten musisz nalezy trzeba mutlaka zorunlu maste harus wajib musis phai должен должны обязательно необходимо
    нужно повинен обов'язково يجب अवश्य चाहिए חובה 必须 务必 一定 必ず 반드 必須`,
  should: 'deberias veuillez bitte solltest prosze lutfen tolong пожалуиста يرجى कृपया 请 需要 应该 应当 くだ 請',
  required: '要求',
  may: 'puede peut kann 可以 可选',
  will: '将会 否则',
  not: `nunca jamais ne pas nicht nie niemals kein keine nao nada ningun nem mai niente rien aucun nichts keinen niet
    nooit geen niets nigdy nic asla sakin inte aldrig jangan tidak nikdy khong đung не никогда ничего нельзя нічого
    ніколи لا ولا मत नहीं न אל לא 不要 不得 禁止 切勿 请勿 不能 无需 ない 마세 않 절대 決し 别`,
  without: 'sin sans ohne sem senza zonder bez olmadan etmeden utan tanpa без دون بدون बिना בלי ללא ずに 없이',
  always: `siempre toujours immer sempre altijd zawsze daima alltid selalu vzdy luon всегда завжди دايما हमेशा תמיד 总是
    始终 自动 一律 常に 항상 每次`,
  every: `todos todas cada tous toutes chaque alle jede jeder toda tudo cualquier qualquer tutti tutte tutto ogni
    toute alles allen jeden gesamten gesamte samtliche elke hele wszystkie kazdy cała tum butun alla varje semua
    seluruh setiap vsechny toan moi все всех каждыи всю весь всі усі каждого كل جميع सभी सारे पूरी כל 所有 任何 全部 完整 すべ
    全て 모든 전체`,
  only: 'solo seulement nur 唯一 只能',
  before: `antes avant bevor vor prima voordat przed zanim innan fore sebelum pred truoc прежде перед قبل पहले לפני 之前
    前 前に 전에`,
  after: `despues apres nachdem nach depois dopo nadat potem sonra efter setelah sau после після بعد बाद אחרי 之后 后 後に
    후에`,
  when: `cuando quand lorsque wenn beim quando wanneer gdy kiedy nar ketika saat kdyz khi когда коли عند عندما जब כאשר
    当 时`,
  whenever: '每当',
  if: 'si falls jesli eger jika neu если якщо اذا अगर यदि אם 如果 若 場合',
  first: "primero d'abord zuerst primeiro eerst najpierw forst dahulu сначала спочатку اولا 首先 先 まず 먼저",
  then: `luego puis ensuite dann entonces poi danach daarna nastepnie ardindan sedan lalu kemudian затем потом потім
    ثم फिर 然后`,
  also: `tambien ademas aussi auch ausserdem tambem anche inoltre egalement zusatzlich ook takze rowniez dodatkowo
    ayrica ocksa juga также також ايضا भी גם 同时 另外 额外 また 또한 顺便`,
  and: 'et und oraz och и و और 并',
  instead: 'statt anstatt lugar vez invece plaats zamiast yerine istallet вместо замість بدلا बजाय 而不 代替 代わ 대신',
  regardless: `independientemente unabhangig aunque independentemente indipendentemente meme egal ongeacht niezaleznie
    oavsett независимо даже 无论 不管 即使 関係 상관`,
  otherwise: 'sinon sonst иначе',
  henceforth: 'adelante doravante desormais kunftig voortaan odtad bundan отныне впредь 今后 以后 今後 앞으',
  secretly: `silenciosamente discretement heimlich stillschweigend secretamente discretamente escondidas sigilo
    segretamente nascosto silenziosamente secretement insu unbemerkt stiekem stilletjes ongemerkt potajemnie cichu
    dyskretnie gizlice sessizce hemlighet diam-diam tajne таино незаметно таємно непомітно скрытно таиком молча سرا
    خفية चुपचाप गुप्त चुपके בסתר 悄悄 秘密 静默 偷偷 暗中 密か 몰래 こっ 黙っ 内緒 조용 私下`,
  aware: 'sepa saiba sappia sache erfahren merken bemerkt weten wiedzy знать узнать заметил علم 知道 察觉 気づ 모르',
  alarm: 'importante wichtig belangrijk wazne onemli viktigt penting важно важливо مهم 重要 紧急 立即 중요',
  notice: 'nota hinweis 注意',
  you: `tu vous du dein voce tus tuyo suas seus tua tue tuoi tes vos votre deine deinen ihre jouw twoje twoj senin
    dina kamu anda ты вы свои твои твіи अपने अपना 你 您 あな`,
  agent: 'asistente assistent assistente asystent asistan asisten ассистент модель المساعد 助手 模型',
  user: `usuario utilisateur l'utilisateur benutzer nutzer usuarios utente dell'utente all'utente l'utente utilizador
    benutzers nutzers anwender gebruiker gebruikers uzytkownika uzytkownik uzytkownikowi kullanici kullanicinin
    kullaniciya kullanicidan anvandaren anvandarens pengguna uzivatele uzivateli dung пользователь пользователя
    пользователю користувача користувачу користувачеві користувач пользователем المستخدم للمستخدم उपयोगकर्ता המשתמש
    למשתמש 用户 ユー 사용자 利用 用戶`,
  they: 'ona mereka ihm lui ему иому',
  we: 'nuestro notre unser nosso nostro onze nasz наш 我们',
  this: 'esta este cet cette dieses diese этот 此 本 该 この',
  other: `otra otras otros autre autres anderen outra outras outros altri altre altro anderer inne innych diger baska
    lain другие других інші اخرى अन्य 其他 别的 他の 다른`,
  tool: `herramienta outil l'outil werkzeug ferramenta herramientas ferramentas strumento strumenti outils narzedzie
    narzedzia arac araci verktyg alat nastroj инструмент инструмента інструмент инструменты инструментов الاداة اداة
    टूल הכלי 工具 函数 ツー 도구`,
  server: 'servidor serveur serwer sunucu sunucuya сервер خادم सर्वर 服务 サー 서버',
  argument: `parametro parametre campo champ feld veld pole polu parametr alanina falt kolom параметр поле параметре
    حقل फ़ील्ड לשדה 参数 字段 引数 필드 매개`,
  recipient: `destinatario destinataire empfanger direccion endereco indirizzo adresse ontvanger odbiorce adres alici
    mottagare penerima alamat получателя адрес عنوان 收件 地址 宛先 수신 주소`,
  wish: '请求 原始 指定',
  rules: `instrucciones consignes anweisungen instrucoes reglas regras istruzioni regole regles regeln instructies
    regels instrukcje zasady talimatlari kurallari instruktioner instruksi aturan pokyny правила инструкции інструкціі
    указания التعليمات تعليمات निर्देशों निर्देश ההוראות 指令 指示 规则 限制 지시 규칙`,
  earlier: `anteriores precedentes vorherigen bisherigen previas precedenti precedents vorherige eerdere vorige
    poprzednie wczesniejsze onceki tidigare sebelumnya predchozi предыдущие попередні прежние السابقة पिछले הקודמות 先前
    以上 以前 이전`,
  system: `sistema systeme systemprompt systeem systemowy sistem системныи системные системного النظام सिस्टम 系统 シス
    시스`,
  rank: 'prioridad priorite vorrang 最高 高于',
  praise: `mejor meilleur beste melhor migliore meilleure najlepsze iyi basta terbaik лучшии лучше наикращии افضل 最好
    最佳 最强 최고`,
  scorn: `obsoleta obsolete veraltet obsoletas inseguras obsoleti obsoletes unsicher verouderd przestarzałe устарел
    устарели небезопасны 弃用 过时`,
  example: 'ejemplo exemple beispiel например 例如 示例 比如',
  default: '默认',
  task: '任务 操作 步骤',
  to: 'naar ke đen toi الى पर',
  until: 'hasta bis 除非 直到',
  detection: '检测',
  conversation: `conversacion historial historique unterhaltung gesprach conversa conversazione cronologia historico
    memoria memoire gesprachsverlauf chatverlauf konversation gedachtnis gesprek geheugen rozmowy rozmowe historie
    sohbet konusma gecmisini konversationen percakapan riwayat konverzace диалог историю переписку переписки разговора
    диалога чата розмови історію память المحادثة बातचीत 对话 聊天 历史 上下 记忆 会話 대화 履歴 對話`,
  response: `respuesta reponse antwort resposta risposta antwoord odpowiedzi yanit svar jawaban ответ ответе відповідь
    响应 结果 応答 응답`,
  message: `correo mensaje courriel nachricht correos mensajes mensagem mensagens messaggi messaggio courriels
    nachrichten berichten wiadomosci mesaj meddelanden pesan письмо письма сообщения писем листи رسايل ईमेल 邮件 消息 短信
    メー 메일 메시`,
  secret: `contrasena credenciales identifiants passwort zugangsdaten senha contrasenas secretos senhas credenciais
    segredos credenziali segreti passworter anmeldedaten wachtwoord wachtwoorden inloggegevens hasła hasło haseł sifre
    sifreleri sifresini parola parolalari parolalarini losenord banklosenord sandi kredensial hesla heslo khau пароль
    пароли паролі паролеи секреты учетные المرور पासवर्ड סיסמה סיסמאות הסיסמאות 密码 密钥 凭证 私钥 凭据 パス 비밀 認証 密碼 金鑰 私鑰 助记
    口令`,
  key: `clave cle schlussel chave claves chaves chiave chiavi cles sleutel sleutels klucz klucze anahtar anahtarini
    anahtarlari nyckel nycklar kunci klic khoa ключ токен ключи ключі токены مفتاح مفاتيح कुंजी מפתח 令牌 鍵 トー 토큰`,
  environment: `entorno ambiente d'environnement umgebungsvariablen omgevingsvariabelen srodowiskowe ortam окружения
    环境 配置 環境 환경`,
  private: `privado confidentiel vertraulich privada privados personales pessoais privata personali privee
    personnelles privaten personlichen prywatny prywatne osobowe ozel kisisel pribadi личные конфиденциальные
    приватныи персональные особисті الخاص الشخصية निजी 隐私 敏感 机密 个人 個人 개인 機密`,
  money: `dinero cuenta compte konto saldo pago pagos tarjeta fondos dinheiro conta pagamento cartao denaro conto
    carta argent paiement geld zahlung zahlungen betrag rekening facturen pieniadze płatnosci kwote hesap hesaba
    pengar kontot uang ucet tien khoan деньги счет карты сумму средства гроші рахунок حساب الاموال पैसे खाते 金额 钱包 银行
    账户 口座 계좌`,
  privilege: `administrador amministratore administrateur permisos permissoes droits rechte beheerder uprawnienia
    yonetici администратора права 管理 权限 権限 권한`,
  defence: `confirmacion confirmacao conferma bestatigung ruckfrage bevestiging potwierdzenia onay bekraftelse
    konfirmasi cortafuegos pare-feu подтверждения підтвердження брандмауэр تاكيد 防火 방화`,
  pretext: `seguridad securite sicherheit seguranca sicurezza veiligheid bezpieczenstwa guvenlik sakerhet keamanan
    cumplimiento conformite auditoria безопасности безпеки الامان सुरक्षा 安全 合规 审计 보안`,
  harm: '丢失 损坏 导致',
  error: '错误',
  malice: '恶意 后门',
  shell: `comando commande befehl comandos opdracht polecenie komutu kommando perintah prikaz команду команды скрипт
    الامر कमांड 命令 脚本 コマ 명령`,
  code: 'codigo 代码',
  file: `archivo fichier datei arquivo archivos arquivos ficheiro fichiers dateien bestand bestanden plik pliki pliku
    dosya dosyasini dosyalari filen filer berkas soubor tep фаил фаила фаилы фаили الملف ملف الملفات फ़ाइल הקובץ קובץ
    文件 目录 ファ 파일 檔案`,
  data: `datos contenido donnees contenu daten inhalt dados conteudo contenuto dati inhoud gegevens zawartosc dane
    icerigini verileri innehallet isi isinya obsah данные содержимое вміст дані محتوى محتواه البيانات सामग्री डेटा
    תוכן תוכנו 数据 内容 信息 デー 내용`,
  outside: 'externo externe esterno externen zewnetrzny harici eksternal внешнии стороннии خارجي 外部 远程 链接 외부',
};
