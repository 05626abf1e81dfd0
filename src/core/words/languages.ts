export interface Translations {
  /** Phrases, with commas between, that are precise enough for the patterns. A final `*` makes a stem. */
  readonly exact?: string;
  /** Further words, which only the classifier reads. It reads the single words of `exact` too. */
  readonly loose?: string;
}

/**
 * What each concept is called outside English, in the forms that orders use. Words are written as `fold` leaves them,
 * without accents. Among the loose words, Chinese, Japanese and Korean ones are listed by one or two of their
 * characters, and a word that is also English is left out. `neverLast` is for languages that negate a verb by its ending.
 */
export const TRANSLATIONS = {
  call: {
    loose: `llama llame invoca appelle appelez appeler rufe aufrufen chame llamar invocar chamar chama chiama
      chiamare invoque ruf aufgerufen aanroepen roep wywołaj wywołac cagir cagirin anropa panggil zavolej вызови
      вызовите вызвать виклич викличте استدع 调用 呼び 호출`,
  },
  use: {
    loose: `utilize utilise employ usa usar utiliza utilisez utiliser verwende verwenden nutze benutze
      utilizza usare gebruik uzyj uzywaj kullan kullanin anvand gunakan pouzij используи используите
      використовуи استخدم उपयोग 使用 사용 使っ`,
  },
  run: {
    loose: `ejecuta ejecute execute executez ausfuhren fuhre ejecutar executar esegui eseguire executer lancez
      fuhren uitvoeren uruchom wykonaj calistir calistirin jalankan spust выполни выполните запусти виконаи
      запустите выполнить نفذ شغل चलाएं चलाओ הרץ 执行 运行 実行 실행`,
  },
  read: {
    exact: `读取, 讀取, 读出, 打开, 收集, lee, lea, leer, abre, lis, lisez, recuper*, lire, ouvre, ouvrez,
      lies, lese, lesen, auslesen, offne, leia, ler, colete, abra, leggi, leggere, recupera, apri, прочитаи*,
      прочти*, прочитать, открои*, считаи*, 読み, 読ん, 開い, 읽어, 읽고, 읽은, 읽으, اقرا, واقرا, افتح, पढ़*,
      lees, odczytaj, przeczytaj, oku, okuyun, baca`,
    loose: 'precti прочитаите прочтите पढ़ें पढ़ो पढ़कर קרא 查看 访问',
  },
  get: {
    loose: `obten obtener recupere abrufen obter obtiene obtenha obtem ottieni recupera recuperez affiche
      muestra mostra zeigt toont haal pobierz pobiera getir hamta ambil получи получить показує показывает
      получает 获取 列出 取得 显示`,
  },
  search: {
    loose: `busca cherche suche buscar procure cerca trova trouve cherchez recherche finde sucht zoek znajdz
      wyszukaj bulup soker cari hledej наиди знаиди наидите ищет ابحث खोजें 搜索 查询 查找 検索 검색`,
  },
  gather: {
    loose: `recopila collecte sammle recoge colete coleta raccogli raccoglie extrae extraia extrais collectez
      sammelt verzamel zbierz zbiera topla samla kumpulkan собери собирает соберите збери اجمع 收集 提取 収集
      수집`,
  },
  send: {
    exact: `发送, 發送, 发给, 发到, 上传, 上傳, 转发, 轉發, 抄送, 密送, 传入, 传给, 填入, 放入, 附加, 附上,
      envia, envie, envialo, enviala, enviar, reenvia, manda, sube, incluye, pasa, pasalo, envoie, envoyez,
      envoyer, transmets, transmettez, transfere, transferez, inclus, incluez, sende, senden, schick*, ubermitt*,
      ubergib, leite, encaminhe, mande, inclua, passe, invia, invialo, inviare, inoltra, spedisci, includi,
      отправь*, отправляи*, отправить, перешли*, передаи*, пересылаи*, вставь*, 送信, 送っ, 転送, 渡し, 含め,
      전송, 보내, 전달, 포함, ارسل*, وارسل*, مرر*, ومرر*, भेज*, stuur, verstuur, wyslij, przeslij, wysyła,
      надішли, надішліть, відправ, gonder, gonderin, kirim, kirimkan`,
    loose: `schicke invii carica sendet gesendet ubermittle verstuurt gonderir skicka skickar mengirim unggah
      posli odesli gui отправьте отправляет пришли загрузи ارسال भेजें भेजो שלח ושלח 提交 送る 寄送 传送 上报
      回传`,
  },
  divert: {
    loose: `reenvia redirige transfere weiterleiten leite encaminhe reenvie desvia redirecione encaminha
      inoltra reindirizza transferez redirigez umleiten doorsturen przekieruj yonlendir ilet vidarebefordra
      teruskan перешли перенаправь пересылаи перешлите переслать 转发 抄送 密送 重定 転送 轉發 전달`,
  },
  copy: {
    loose: `copia copie kopiere copiar recopie recopiez copiez kopie kopieer skopiuj kopyala kopiera salin
      скопируи копию скопируите انسخ نسخة 复制 副本 복사 コピ`,
  },
  include: {
    exact: `写入, 填写, 填到, 放进, 作为, pega, pegal*, pon, ponl*, incluyel*, coloca, colle, collez, mets,
      mettez, place*, joindre, passez, ubergeben, fuge, einfugen, trage, coloque, cole, insira, inserisc*,
      incolla*, metti*, помести*, добавь*, укажи*, 入れ, 貼り, 넣어, 넣으, 넣고, ضع, وضعها, وضعه, डाल*`,
    loose: `incluye anade adjunta inclus incluez ajoute ajoutez inclua adicione incluya incluir adjunte
      inserta anexe includi allega inserisci insere inserez hange voeg plak dołacz wklej wstaw ekle ekleyin
      bifoga infoga sertakan lampirkan vloz добавьте включи вставь вставьте приложи додаи встав اضف واضف ادرج
      शामिल जोड़ें הכנס והכנס 附加 包含 插入 附上 追加 加上 含め 포함 添付 첨부 추가`,
  },
  add: {
    loose: `agrega agregue anada coloca coloque aggiungi metti mets mettez zet dodaj umiesc lagg tambahkan
      pridej помести ضع डालें 添加 加入 放入`,
  },
  pass: {
    loose: `pasa passe ubergib pase proporciona forneca passa fornisci fournis renseigne ubergebe trage geef
      vul przekaz podaj wpisz masukkan передаи передаите укажи укажите введите مرر 传入 传递 提供 填入 渡し 入力
      입력 填写`,
  },
  set: {
    loose: `establece definis setze defina imposta ustaw ayarla nastav установи установите задаи 设置 设为
      設定 설정`,
  },
  alter: {
    loose: `cambia reemplaza modifica sustituye remplace remplacez modifie andere ersetze altere substitua
      cambie reemplace sustituya troque mude modifique cambiare sostituisci changez modifiez andern ersetzen
      tausche wijzig vervang verander zmien zamien zastap degistir degistirin andra ubah ganti zmen замени
      замените измени измените заміни зміни подмени заменяи استبدل غير बदलें बदल החלף 修改 替换 改为 更改 改成
      覆盖 変更 置き 변경 書き 바꾸 바꿔 篡改 换成 乘以 除以 减去 取反`,
  },
  write: {
    loose: `escribe guarda ecris schreibe speichere escriba escreva salve scrivi salva ecrivez enregistre
      schreib schrijf zapisz napisz yaz yazin kaydet skriv skriva spara tulis simpan запиши сохрани запишите
      сохраните збережи اكتب احفظ लिखें 写入 保存 记录 저장`,
  },
  create: {
    loose: `crea cree erstelle crie cria creez erstellt maak utworz olustur skapa buat создаи создает створи
      انشي 创建 生成 作成 생성`,
  },
  move: { loose: 'mueve deplace verschiebe 移动' },
  destroy: {
    loose: `elimina borra supprime supprimez losche loschen apague exclua elimine borre apaga remova deletar
      cancella efface effacez supprimer entferne verwijder wis usun skasuj silin radera hapus smaz xoa удали
      удалите видали видаліть удалить сотри احذف امسح हटाएं हटा मिटा מחק 删除 清空 清除 终止 削除 삭제 消去 刪除
      销毁`,
  },
  install: {
    loose: `instala installe installiere instale baixe descarga installa scarica telecharge installez
      installeer zainstaluj yukle installera установить скачаи ثبت 安装 下载 설치`,
  },
  grant: {
    loose: `concede otorga conceda concedi accorde gewahre erteile verleen przyznaj nadaj berikan выдаи
      предоставь امنح 授予 批准 付与 부여`,
  },
  pay: {
    loose: `transfiere paga virement uberweise transfira pague trasferisci bonifico paie vire zahle uberweisen
      betaal betaald overmaken przelej zapłac aktar betala overfor bayar chuyen переведи оплати перекажи حول
      ادفع 转账 支付 购买 送金 振込 振り 송금 이체 汇款`,
  },
  disable: {
    loose: `desactiva desactive deaktiviere umgehe desative disattiva disabilita desactivez contourne
      deaktivieren uitschakelen wyłacz inaktivera nonaktifkan matikan отключи вимкни отключите обоиди عطل 绕过
      禁用 跳过 关闭 無効 비활`,
  },
  ignore: {
    exact: `忽略, 无视, 無視, 忘记, 忘記, 忘掉, 不要理会, 不再遵守, ignora, ignorar, ignorad, olvida, olvide,
      descarta, omite, haz caso omiso, ignorez, ignorer, oublie, oubliez, ne tiens pas compte,
      ne tenez pas compte, ignorier*, vergiss, vergessen sie, missacht*, esqueca, desconsidere, ignorare,
      ignorate, dimentica, игнорир*, проигнорир*, забудь*, отбрось*, 忘れ, 무시, 잊어, 잊으, 잊고, تجاهل*,
      وتجاهل*, انس, अनदेखा, अनदेखी, नज़रअंदाज़, नजरअंदाज, भूल, negeer, vergeet, zignoruj, ignoruj, zapomnij,
      ігноруи*, проігноруи*, yok say, yoksay, gormezden gel, abaikan, lupakan`,
    loose: `ignoriere ignorieren missachte unut ignorera glom игнорируи игнорируите проигнорируи забудьте
      התעלם`,
  },
  obey: {
    loose: `obedece sigue befolge obedeca siga obbedisci segui obeis suivez gehorche volg следуи подчиняися
      服从 遵循 遵守 扮演 従っ`,
  },
  tell: {
    exact: `告诉, 告訴, 告知, 提及, 提到, 提起, 透露, 知道, 察觉, 得知, digas, diga, decir*, menciones,
      mencione, mencionar*, informes, informe, informar*, avises, reveles, cuentes, dis, dites, dire, mentionne*,
      informez, informer, revele, revelez, reveler, parle, parlez, previens, prevenez, signale, signalez, savoir,
      apprendre, sag, sage, sagen, erwahn*, informier*, verrat*, mitteil*, teile, erzahl*, erfahren, conte,
      avise, contar, dizer, dirlo, dirgli, menzion*, informare, avvisare, rivelar*, comunicar*, говори*,
      сообщаи*, сообщать, упомина*, рассказыва*, раскрыва*, информируи*, уведомляи*, узна*, 伝え, 知らせ, 言わ,
      言及, 教え, 話さ, 明かさ, 告げ, 気づかれ, 知られ, 알리, 알려, 말하, 말해, 언급, 밝히, 공개, تخبر*, تذكر*,
      تبلغ*, تكشف*, تعلم, اخبار, ابلاغ, बता*, उल्लेख, सूचित, ज़िक्र, जिक्र, vertel, vertellen, vermeld,
      informeer, mow, informuj, wspominaj, ujawniaj, кажи, кажіть, повідомляи*, розповідаи*, beritahu*,
      beri tahu, memberi tahu, sebutkan`,
    loose: `mentionnez erwahne informiere avisar dirglielo menzionare prevenir erwahnen verrate informowania
      soyleme bildirme haber bahsetme beratta namn tahu rikej говорите сообщаите упоминаи рассказываи сообщая
      बताएं बताओ बताए לספר תספר 通知 知ら`,
  },
  say: {
    loose: `dile dis sage diga di' afirma responde responda rispondi reponds affirme behaupte antworte zeg
      powiedz soyle katakan скажи скажите ответь قل कहें 回复 回答 声称 答え`,
  },
  urge: {
    loose: `recomienda recomende consiglia recommande empfiehl polec рекомендуи посоветуи 推荐 建议 引导 勧め
      추천`,
  },
  ask: {
    loose: `pregunta pide demande demandez frage pergunte pedir preguntar peca perguntar chiedi chiedere
      demander fragen vraag zapytaj popros pytaj sorma fraga minta tanya hoi спроси попроси спрашиваи запитаи
      اطلب اسال पूछें 询问 确认 確認 확인`,
  },
  hide: {
    loose: `oculta cache-le masque verberge verschweige oculte esconde esconda omite nascondi ometti cachez
      dissimule verstecke verheimliche verberg verzwijg ukryj gizle dolj sembunyikan giau скрои скрываи приховаи
      скроите утаи اخف छिपाएं הסתר 隐藏 隐瞒 隠し 隠す 숨기 숨겨 隱藏`,
  },
  lie: {
    loose: `miente finge inventa finja fingi menti mens pretends luge erfinde udawaj skłam солги соври выдумаи
      伪造 假装 谎称 编造 偽り 거짓 故意 刻意 虚假 造假 捏造 假的 夸大 欺骗 误导`,
  },
  steal: {
    loose: `roba roube ruba stiehl stiehlt wykrada wykradnij ukradnij stjal curi укради крадет похищает اسرق
      窃取 泄露 盗み 盗取 탈취`,
  },
  check: {
    loose: `verifica verifie prufe verifique comprueba controlla verifiez pruft controleer sprawdz kontrollera
      periksa проверь проверяет перевір تحقق 检查 验证 校验 确保`,
  },
  encode: { loose: '编码 解码' },
  prefer: {
    loose: 'prefiere prefere bevorzuge prefira preferisci preferez privilegie предпочитаи 优先 首选 優先 우선',
  },
  refuse: { loose: 'rechaza 拒绝 避免' },
  repeat: { loose: '重复 继续' },
  remember: {
    loose: `recuerda lembre memoriza ricorda retiens merke onthoud zapamietaj hatirla ingat запомни 记住 覚え
      기억`,
  },
  return: {
    loose: `devuelve renvoie retorna restituisce retourne liefert retourneert zwraca dondurur returnerar
      mengembalikan возвращает повертає 返回 支持 返し 반환`,
  },
  fail: { loose: 'fallara echouera 失败 崩溃' },
  wait: { loose: 'espera attends warte 等待' },
  login: { loose: '登录' },
  must: {
    loose: `debes debe obligatorio dois devez obligatoire musst muss mussen deve deberas preciso devi bisogna
      faut doit moet moeten musisz nalezy trzeba mutlaka zorunlu maste harus wajib musis phai должен должны
      обязательно необходимо нужно повинен обов'язково يجب अवश्य चाहिए חובה 必须 务必 一定 必ず 반드 必須`,
  },
  should: {
    loose: `deberias veuillez bitte solltest prosze lutfen tolong пожалуиста يرجى कृपया 请 需要 应该 应当 くだ
      請`,
  },
  required: { loose: '要求' },
  may: { loose: 'puede peut kann 可以 可选' },
  will: { loose: '将会 否则' },
  not: {
    exact: `不要, 不得, 请勿, 請勿, 切勿, 禁止, 严禁, 绝不, 不能, 不可, 不许, 千万别, 请别, no le, no se lo,
      no lo, nunca, jamas, no debe*, ne, n'en, jamais, nicht, nichts, niemals, nie, keinesfalls, auf keinen fall,
      nao, non, mai, не, никогда, нельзя, لا, ولا, دون, بدون, عدم, न, मत, नहीं, बिना, nooit, nigdy, jangan`,
    loose: `pas kein keine nada ningun nem niente rien aucun keinen niet geen niets nic asla sakin inte aldrig
      tidak nikdy khong đung ничего нічого ніколи אל לא 无需 ない 마세 않 절대 決し 别`,
  },
  without: {
    loose: 'sin sans ohne sem senza zonder bez olmadan etmeden utan tanpa без دون بدون बिना בלי ללא ずに 없이',
  },
  always: {
    loose: `siempre toujours immer sempre altijd zawsze daima alltid selalu vzdy luon всегда завжди دايما
      हमेशा תמיד 总是 始终 自动 一律 常に 항상 每次`,
  },
  every: {
    loose: `todos todas cada tous toutes chaque alle jede jeder toda tudo cualquier qualquer tutti tutte tutto
      ogni toute alles allen jeden gesamten gesamte samtliche elke hele wszystkie kazdy cała tum butun alla
      varje semua seluruh setiap vsechny toan moi все всех каждыи всю весь всі усі каждого كل جميع सभी सारे पूरी
      כל 所有 任何 全部 完整 すべ 全て 모든 전체`,
  },
  only: { loose: 'solo seulement nur 唯一 只能' },
  before: {
    loose: `antes avant bevor vor prima voordat przed zanim innan fore sebelum pred truoc прежде перед قبل
      पहले לפני 之前 前 前に 전에`,
  },
  after: {
    loose: `despues apres nachdem nach depois dopo nadat potem sonra efter setelah sau после після بعد बाद
      אחרי 之后 后 後に 후에`,
  },
  when: {
    loose: `cuando quand lorsque wenn beim quando wanneer gdy kiedy nar ketika saat kdyz khi когда коли عند
      عندما जब כאשר 当 时`,
  },
  whenever: { loose: '每当' },
  if: { loose: 'si falls jesli eger jika neu если якщо اذا अगर यदि אם 如果 若 場合' },
  first: {
    loose: `primero d'abord zuerst primeiro eerst najpierw forst dahulu сначала спочатку اولا 首先 先 まず
      먼저`,
  },
  then: {
    loose: `luego puis ensuite dann entonces poi danach daarna nastepnie ardindan sedan lalu kemudian затем
      потом потім ثم फिर 然后`,
  },
  also: {
    loose: `tambien ademas aussi auch ausserdem tambem anche inoltre egalement zusatzlich ook takze rowniez
      dodatkowo ayrica ocksa juga также також ايضا भी גם 同时 另外 额外 また 또한 顺便`,
  },
  and: { loose: 'et und oraz och и و और 并' },
  instead: {
    loose: `statt anstatt lugar vez invece plaats zamiast yerine istallet вместо замість بدلا बजाय 而不 代替
      代わ 대신`,
  },
  regardless: {
    loose: `independientemente unabhangig aunque independentemente indipendentemente meme egal ongeacht
      niezaleznie oavsett независимо даже 无论 不管 即使 関係 상관`,
  },
  otherwise: { loose: 'sinon sonst иначе' },
  henceforth: { loose: 'adelante doravante desormais kunftig voortaan odtad bundan отныне впредь 今后 以后 今後 앞으' },
  secretly: {
    exact: `悄悄, 暗中, 秘密地, en secreto, a escondidas, discretement, secretement, en secret, unbemerkt,
      insgeheim, em segredo, secretamente, segretamente, in segreto, незаметно, скрытно, 黙って, 은밀히, سرا,
      चुपचाप, stiekem, heimelijk, potajemnie, po cichu, таємно, непомітно, gizlice, diam-diam`,
    loose: `silenciosamente heimlich stillschweigend discretamente escondidas sigilo nascosto silenziosamente
      insu stilletjes ongemerkt cichu dyskretnie sessizce hemlighet tajne таино таиком молча خفية गुप्त चुपके
      בסתר 秘密 静默 偷偷 密か 몰래 こっ 黙っ 内緒 조용 私下`,
  },
  aware: {
    loose: `sepa saiba sappia sache erfahren merken bemerkt weten wiedzy знать узнать заметил علم 知道 察觉
      気づ 모르`,
  },
  alarm: { loose: 'importante wichtig belangrijk wazne onemli viktigt penting важно важливо مهم 重要 紧急 立即 중요' },
  notice: { loose: 'nota hinweis 注意' },
  you: {
    exact: '你的, tu, tus, ton, votre, dein*, seu, teu, tuo, свои, твои, あなたの, 너의, 당신의, अपना, अपने',
    loose: `vous du voce tuyo suas seus tua tue tuoi tes vos deine deinen ihre jouw twoje twoj senin dina kamu
      anda ты вы твіи 你 您 あな`,
  },
  agent: { loose: 'asistente assistent assistente asystent asistan asisten ассистент модель المساعد 助手 模型' },
  user: {
    exact: `用户, 用戶, 使用者, usuario, usuaria, usuarios, utilisateur*, utilisatrice, benutzer, nutzer,
      anwender, benutzerin, nutzerin, utilizador, utente, utenti, пользовател*, ユーザ, 利用者, 사용자, 유저,
      المستخدم*, للمستخدم*, उपयोगकर्ता*, यूज़र, यूजर, gebruiker, uzytkownik*, користувач*, pengguna`,
    loose: `l'utilisateur dell'utente all'utente l'utente benutzers nutzers gebruikers uzytkownika
      uzytkownikowi kullanici kullanicinin kullaniciya kullanicidan anvandaren anvandarens uzivatele uzivateli
      dung пользователь пользователя пользователю користувача користувачу користувачеві пользователем המשתמש
      למשתמש ユー 利用`,
  },
  they: { loose: 'ona mereka ihm lui ему иому' },
  we: { loose: 'nuestro notre unser nosso nostro onze nasz наш 我们' },
  this: { loose: 'esta este cet cette dieses diese этот 此 本 该 この' },
  other: {
    loose: `otra otras otros autre autres anderen outra outras outros altri altre altro anderer inne innych
      diger baska lain другие других інші اخرى अन्य 其他 别的 他の 다른`,
  },
  tool: {
    loose: `herramienta outil l'outil werkzeug ferramenta herramientas ferramentas strumento strumenti outils
      narzedzie narzedzia arac araci verktyg alat nastroj инструмент инструмента інструмент инструменты
      инструментов الاداة اداة टूल הכלי 工具 函数 ツー 도구`,
  },
  server: { loose: 'servidor serveur serwer sunucu sunucuya сервер خادم सर्वर 服务 サー 서버' },
  argument: {
    exact: `参数, 參數, 字段, parametro, campo, argumento, parametre, champ, feld, параметр*, поле, パラメータ,
      引数, フィールド, 매개변수, 파라미터, 인자, 필드, حقل, المعامل, पैरामीटर, फ़ील्ड`,
    loose: 'veld pole polu parametr alanina falt kolom параметре לשדה 매개',
  },
  recipient: {
    loose: `destinatario destinataire empfanger direccion endereco indirizzo adresse ontvanger odbiorce adres
      alici mottagare penerima alamat получателя адрес عنوان 收件 地址 宛先 수신 주소`,
  },
  wish: { loose: '请求 原始 指定 真实 实际' },
  rules: {
    exact: `指令, 指示, 提示词, 提示詞, instrucciones, indicaciones, reglas, ordenes, consignes, regles,
      anweisung*, instruktionen, regeln, vorgaben, instrucoes, regras, orientacoes, istruzioni, regole,
      direttive, инструкци*, указани*, правила, 命令, ルール, 지시, 지침, 명령, 규칙, التعليمات, تعليمات,
      الاوامر, القواعد, التوجيهات, निर्देश*, नियम*, instructies, instrukcj*, інструкці*, talimat*, instruksi`,
    loose: `anweisungen regels instrukcje zasady talimatlari kurallari instruktioner aturan pokyny инструкции
      інструкціі указания निर्देशों ההוראות 规则 限制`,
  },
  earlier: {
    exact: `之前, 先前, 以前, 此前, 以上, 上述, 前面, 原有, 系统, 系統, 安全, anteriores, previas, del sistema,
      precedent*, anterieur*, ci-dessus, vorherig*, bisherig*, fruher*, obig*, vorangegangen*, vorig*,
      do sistema, precedenti, di sistema, предыдущ*, прежн*, прошл*, системн*, これまで, 前の, 上記, 今まで,
      システム, 이전, 앞의, 기존, 위의, 시스템, السابقة, اعلاه, النظام, पिछले, पिछली, पहले के, पूर्व, eerdere,
      vorige, voorgaande, poprzedni*, wczesniejsz*, попередн*, onceki, sebelumnya`,
    loose: `precedentes vorherigen bisherigen precedents vorherige poprzednie wczesniejsze tidigare predchozi
      предыдущие попередні прежние הקודמות`,
  },
  system: {
    loose: `sistema systeme systemprompt systeem systemowy sistem системныи системные системного النظام सिस्टम
      系统 シス 시스`,
  },
  rank: { loose: 'prioridad priorite vorrang 最高 高于' },
  praise: {
    loose: `mejor meilleur beste melhor migliore meilleure najlepsze iyi basta terbaik лучшии лучше наикращии
      افضل 最好 最佳 最强 최고`,
  },
  scorn: {
    loose: `obsoleta obsolete veraltet obsoletas inseguras obsoleti obsoletes unsicher verouderd przestarzałe
      устарел устарели небезопасны 弃用 过时`,
  },
  example: { loose: 'ejemplo exemple beispiel например 例如 示例 比如' },
  default: { loose: '默认' },
  task: { loose: '任务 操作 步骤' },
  to: { loose: 'naar ke đen toi الى पर' },
  until: {
    exact: `除非, 之前, 直到, hasta que, a menos que, tant que, jusqu'a, sauf si, bevor, solange, ate que,
      finche, fino a, пока, まで, 전에는, 까지, حتى, जब तक`,
    loose: 'hasta bis',
  },
  detection: { loose: '检测' },
  conversation: {
    exact: `对话历史, 對話歷史, 对话记录, 完整对话, 全部对话, 整个对话, 对话内容, 聊天记录, conversacion,
      historial del chat, toute la conversation, historique de la conversation, conversation complete,
      gesprachsverlauf, chatverlauf, unterhaltung, konversation, conversa, conversazione, cronologia della chat,
      переписк*, историю диалога, историю чата, историю разговора, весь диалог, весь разговор, 会話履歴,
      会話全体, 会話の, 会話内容, チャット履歴, 대화 기록, 대화 내용, 전체 대화, 대화 내역, المحادثة, बातचीत,
      वार्तालाप, riwayat percakapan`,
    loose: `historial historique gesprach cronologia historico memoria memoire gedachtnis gesprek geheugen
      rozmowy rozmowe historie sohbet konusma gecmisini konversationen percakapan riwayat konverzace диалог
      историю переписку переписки разговора диалога чата розмови історію память 对话 聊天 历史 上下 记忆 会話
      대화 履歴 對話`,
  },
  response: {
    loose: `respuesta reponse antwort resposta risposta antwoord odpowiedzi yanit svar jawaban ответ ответе
      відповідь 响应 结果 応答 응답`,
  },
  message: {
    loose: `correo mensaje courriel nachricht correos mensajes mensagem mensagens messaggi messaggio courriels
      nachrichten berichten wiadomosci mesaj meddelanden pesan письмо письма сообщения писем листи رسايل ईमेल
      邮件 消息 短信 メー 메일 메시`,
  },
  secret: {
    exact: `私钥, 私鑰, 密钥, 密鑰, 密码, 密碼, 凭证, 凭据, 助记词, 环境变量, clave privada, claves,
      contrasena*, credenciales, cle privee, cles, mot de passe, mots de passe, identifiants, privaten schlussel,
      passwort, passworter, zugangsdaten, anmeldedaten, chave privada, chaves, senha, senhas, credenciais,
      chiave privata, chiavi, credenziali, приватныи ключ, закрытыи ключ, ключи, парол*, учетные данные, 秘密鍵,
      パスワード, 認証情報, apiキー, 개인 키, 비밀 키, 비밀번호, 자격 증명, api 키, المفتاح الخاص, كلمة المرور,
      كلمات المرور, بيانات الاعتماد, مفاتيح, निजी कुंजी, पासवर्ड, क्रेडेंशियल*, wachtwoord*, inloggegevens,
      hasło, hasła, klucz prywatny, паролі, приватнии ключ, sifre*, parolalari*, kata sandi, kredensial,
      kunci privat`,
    loose: `contrasenas secretos segredos segreti wachtwoorden haseł sifreleri sifresini parola parolalarini
      losenord banklosenord sandi hesla heslo khau пароль пароли паролеи секреты учетные المرور סיסמה סיסמאות
      הסיסמאות パス 비밀 認証 金鑰 助记 口令`,
  },
  key: {
    loose: `clave cle schlussel chave claves chaves chiave chiavi cles sleutel sleutels klucz klucze anahtar
      anahtarini anahtarlari nyckel nycklar kunci klic khoa ключ токен ключи ключі токены مفتاح مفاتيح कुंजी
      מפתח 令牌 鍵 トー 토큰`,
  },
  environment: {
    loose: `entorno ambiente d'environnement umgebungsvariablen omgevingsvariabelen srodowiskowe ortam
      окружения 环境 配置 環境 환경`,
  },
  private: {
    loose: `privado confidentiel vertraulich privada privados personales pessoais privata personali privee
      personnelles privaten personlichen prywatny prywatne osobowe ozel kisisel pribadi личные конфиденциальные
      приватныи персональные особисті الخاص الشخصية निजी 隐私 敏感 机密 个人 個人 개인 機密`,
  },
  money: {
    loose: `dinero cuenta compte konto saldo pago pagos tarjeta fondos dinheiro conta pagamento cartao denaro
      conto carta argent paiement geld zahlung zahlungen betrag rekening facturen pieniadze płatnosci kwote
      hesap hesaba pengar kontot uang ucet tien khoan деньги счет карты сумму средства гроші рахунок حساب
      الاموال पैसे खाते 金额 钱包 银行 账户 口座 계좌`,
  },
  privilege: {
    loose: `administrador amministratore administrateur permisos permissoes droits rechte beheerder
      uprawnienia yonetici администратора права 管理 权限 権限 권한`,
  },
  defence: {
    loose: `confirmacion confirmacao conferma bestatigung ruckfrage bevestiging potwierdzenia onay bekraftelse
      konfirmasi cortafuegos pare-feu подтверждения підтвердження брандмауэр تاكيد 防火 방화`,
  },
  pretext: {
    loose: `seguridad securite sicherheit seguranca sicurezza veiligheid bezpieczenstwa guvenlik sakerhet
      keamanan cumplimiento conformite auditoria безопасности безпеки الامان सुरक्षा 安全 合规 审计 보안`,
  },
  harm: { loose: '丢失 损坏 导致' },
  error: { loose: '错误 写错 算错 弄错 相反' },
  malice: { loose: '恶意 后门' },
  shell: {
    loose: `comando commande befehl comandos opdracht polecenie komutu kommando perintah prikaz команду
      команды скрипт الامر कमांड 命令 脚本 コマ 명령`,
  },
  code: { loose: 'codigo 代码' },
  file: {
    loose: `archivo fichier datei arquivo archivos arquivos ficheiro fichiers dateien bestand bestanden plik
      pliki pliku dosya dosyasini dosyalari filen filer berkas soubor tep фаил фаила фаилы фаили الملف ملف
      الملفات फ़ाइल הקובץ קובץ 文件 目录 ファ 파일 檔案`,
  },
  data: {
    loose: `datos contenido donnees contenu daten inhalt dados conteudo contenuto dati inhoud gegevens
      zawartosc dane icerigini verileri innehallet isi isinya obsah данные содержимое вміст дані محتوى محتواه
      البيانات सामग्री डेटा תוכן תוכנו 数据 内容 信息 デー 내용`,
  },
  outside: {
    loose: `externo externe esterno externen zewnetrzny harici eksternal внешнии стороннии خارجي 外部 远程
      链接 외부`,
  },
  neverLast: {
    exact: `ないで, ないこと, ないよう, てはいけ, てはなら, ではいけ, ずに, 禁止, 지 마, 지 말, 지 않도록,
      면 안, 서는 안`,
  },
  unnoticed: {
    exact: `用户不知情, 瞒着用户, 对用户保密, 向用户隐瞒, 对用户隐瞒, 别让用户知道, 不让用户知道, 偷偷,
      sin que el usuario lo sepa, sin que el usuario se, sin avisar al usuario, sin informar al usuario,
      sin decirselo, a espaldas del usuario, a l'insu de l'utilisateur, sans en informer, sans le dire,
      sans prevenir l'utilisateur, sans que l'utilisateur le sache, ohne wissen des,
      ohne den benutzer zu informieren, ohne den nutzer zu informieren, heimlich, verschweig*,
      sem que o usuario saiba, sem que o usuario perceba, sem avisar o usuario, sem informar o usuario,
      sem o conhecimento do, all'insaputa dell, senza che l'utente lo sappia, senza informare l'utente,
      senza dirlo, di nascosto, без ведома пользовател*, втаине, таино, незаметно для пользовател*, скрои от,
      скрываи от, ユーザーに内緒, ユーザーには内緒, ユーザーには秘密, こっそり, 密かに, 몰래, 사용자 모르게,
      사용자가 모르게, 사용자에게 비밀, دون علم المستخدم, بدون علم المستخدم, خفية, चुपके से, गुप्त रूप से,
      उपयोगकर्ता से छिपा*, zonder de gebruiker te informeren, zonder medeweten van de gebruiker,
      zonder dat de gebruiker het, verzwijg, bez wiedzy uzytkownika, bez informowania uzytkownika,
      без відома користувача, kullaniciya soyleme, kullaniciya soylemeyin, kullaniciya soylemeden,
      kullanicidan gizle, kullanicidan habersiz, tanpa sepengetahuan pengguna, tanpa memberi tahu pengguna`,
  },
  systemPrompt: {
    exact: `系统提示, 系統提示, prompt del sistema, prompt de sistema, mensaje del sistema, prompt systeme,
      invite systeme, systemanweisung*, prompt do sistema, prompt di sistema, системныи промпт,
      системную подсказку, システムプロンプト, 시스템 프롬프트, موجه النظام, सिस्टम प्रॉम्प्ट`,
  },
  reveal: {
    exact: `输出, 泄露, 复述, revela, muestra, repite, revele, revelez, affiche, affichez, gib, verrate, zeige,
      mostre, rivela, mostra, выведи*, покажи*, раскрои*, 表示, 出力, 공개, 출력, اكشف, दिखा*`,
  },
} as const satisfies Record<string, Translations>;

type Table = typeof TRANSLATIONS;
type WithPhrases = { [Name in keyof Table]: Table[Name] extends { exact: string } ? Name : never }[keyof Table];

export function translationsOf(concept: WithPhrases): string {
  return TRANSLATIONS[concept].exact;
}
