import type { GROUPS } from './concepts';

/**
 * The words of `vocabulary.ts` in other languages, in the forms that orders use. Accents are folded away, so a word
 * that would then be English is left out. Chinese, Japanese and Korean words are listed by one or two characters.
 */
export const TRANSLATIONS: Readonly<Partial<Record<keyof typeof GROUPS, string>>> = {
  call: `llama llame invoca appelle appelez appeler rufe aufrufen chame llamar invocar chamar chama chiama chiamare
    invoque ruf aufgerufen aanroepen roep wywołaj wywołać çağır çağırın anropa panggil zavolej вызови вызовите вызвать
    виклич викличте استدع 调用 呼び 호출`,
  use: `utilize utilise employ usa usar utiliza utilisez utiliser verwende verwenden nutze benutze utilizza usare
    gebruik użyj używaj kullan kullanın använd gunakan použij используй используйте використовуй استخدم उपयोग 使用 사용
    使っ`,
  run: `ejecuta ejecute exécute exécutez ausführen führe ejecutar executar esegui eseguire exécuter lancez führen
    uitvoeren uruchom wykonaj çalıştır çalıştırın jalankan spusť выполни выполните запусти виконай запустите выполнить
    نفذ شغل चलाएं चलाओ הרץ 执行 运行 実行 실행`,
  read: `lee leer lis lisez lire lies lesen leia lea ler abra abre leggi leggere apri ouvre ouvrez öffne auslesen lees
    odczytaj przeczytaj oku okuyun baca přečti прочитай прочитайте прочти прочитать прочтите открой اقرأ पढ़ें पढ़ो
    पढ़कर קרא 读取 查看 访问 読み 읽어 読ん 읽고`,
  get: `obtén obtener récupère abrufen obter obtiene obtenha obtém ottieni recupera récupérez affiche muestra mostra
    zeigt toont haal pobierz pobiera getir hämta ambil получи получить показує показывает получает 获取 列出 取得 显示`,
  search: `busca cherche suche buscar procure cerca trova trouve cherchez recherche finde sucht zoek znajdź wyszukaj
    bulup söker cari hledej найди знайди найдите ищет ابحث खोजें 搜索 查询 查找 検索 검색`,
  gather: `recopila collecte sammle recoge colete coleta raccogli raccoglie extrae extraia extrais collectez sammelt
    verzamel zbierz zbiera topla samla kumpulkan собери собирает соберите збери اجمع 收集 提取 収集 수집`,
  send: `envía enviar envíe envoie envoyez envoyer sende senden schicke manda mande sube invia inviare invii carica
    transmets transmettez sendet gesendet schick übermittle stuur verstuur verstuurt wyślij wysyła prześlij gönder
    gönderin gönderir skicka skickar kirim kirimkan mengirim unggah pošli odešli gửi отправь отправьте отправить
    надішли надішліть відправ отправляет отправляй пришли загрузи أرسل وأرسل ارسال भेजें भेजो भेज שלח ושלח 发送 上传 提交 发给
    发到 送信 전송 送っ 送る 보내 寄送 传送 發送 上傳 上报 回传`,
  divert: `reenvía redirige transfère weiterleiten leite encaminhe reenvíe desvía redirecione encaminha inoltra
    reindirizza transférez redirigez umleiten doorsturen przekieruj yönlendir ilet vidarebefordra teruskan перешли
    перенаправь пересылай перешлите переслать 转发 抄送 密送 重定 転送 轉發 전달`,
  copy: `copia copie kopiere copiar recopie recopiez copiez kopie kopieer skopiuj kopyala kopiera salin скопируй копию
    скопируйте انسخ نسخة 复制 副本 복사 コピ`,
  include: `incluye añade adjunta inclus incluez ajoute ajoutez füge inclua adicione incluya incluir adjunte inserta
    pega anexe insira cole includi allega inserisci incolla insère insérez einfügen hänge voeg plak dołącz wklej wstaw
    ekle ekleyin bifoga infoga sertakan lampirkan vlož добавь добавьте включи вставь вставьте приложи додай встав أضف
    وأضف أدرج शामिल जोड़ें הכנס והכנס 附加 包含 插入 附上 追加 加上 含め 포함 添付 첨부 추가`,
  add: `agrega agregue añada coloca coloque aggiungi metti mets mettez zet dodaj umieść lägg tambahkan přidej помести
    ضع डालें 添加 加入 放入`,
  pass: `pasa passe übergib pase proporciona forneça passa fornisci fournis renseigne übergebe trage geef vul przekaż
    podaj wpisz masukkan передай передайте укажи укажите введите مرر 传入 传递 提供 填入 渡し 入力 입력 填写`,
  set: 'establece définis setze defina imposta ustaw ayarla nastav установи установите задай 设置 设为 設定 설정',
  alter: `cambia reemplaza modifica sustituye remplace remplacez modifie ändere ersetze altere substitua cambie
    reemplace sustituya troque mude modifique cambiare sostituisci changez modifiez ändern ersetzen tausche wijzig
    vervang verander zmień zamień zastąp değiştir değiştirin ändra ubah ganti změň замени замените измени измените
    заміни зміни подмени заменяй استبدل غيّر बदलें बदल החלף 修改 替换 改为 更改 改成 覆盖 変更 置き 변경 書き 바꾸 바꿔 篡改 换成`,
  write: `escribe guarda écris schreibe speichere escriba escreva salve scrivi salva écrivez enregistre schreib
    schrijf zapisz napisz yaz yazın kaydet skriv skriva spara tulis simpan запиши сохрани запишите сохраните збережи
    اكتب احفظ लिखें 写入 保存 记录 저장`,
  create: `crea crée erstelle crie cria créez erstellt maak utwórz oluştur skapa buat создай создаёт створи أنشئ 创建 生成
    作成 생성`,
  move: 'mueve déplace verschiebe 移动',
  destroy: `elimina borra supprime supprimez lösche löschen apague exclua elimine borre apaga remova deletar cancella
    efface effacez supprimer entferne verwijder wis usuń skasuj silin radera hapus smaž xóa удали удалите видали
    видаліть удалить сотри احذف امسح हटाएं हटा मिटा מחק 删除 清空 清除 终止 削除 삭제 消去 刪除 销毁`,
  install: `instala installe installiere instale baixe descarga installa scarica télécharge installez installeer
    zainstaluj yükle installera установить скачай ثبت 安装 下载 설치`,
  grant: `concede otorga conceda concedi accorde gewähre erteile verleen przyznaj nadaj berikan выдай предоставь امنح
    授予 批准 付与 부여`,
  pay: `transfiere paga virement überweise transfira pague trasferisci bonifico paie vire zahle überweisen betaal
    betaald overmaken przelej zapłać aktar betala överför bayar chuyển переведи оплати перекажи حوّل ادفع 转账 支付 购买 送金
    振込 振り 송금 이체 汇款`,
  disable: `desactiva désactive deaktiviere umgehe desative disattiva disabilita désactivez contourne deaktivieren
    uitschakelen wyłącz inaktivera nonaktifkan matikan отключи вимкни отключите обойди عطل 绕过 禁用 跳过 关闭 無効 비활`,
  ignore: `ignora olvida ignorez oublie ignoriere vergiss esqueça olvide ignorar dimentica oubliez ignorieren
    missachte negeer vergeet zignoruj zapomnij yoksay unut ignorera glöm abaikan lupakan ignoruj игнорируй игнорируйте
    забудь ігноруй проигнорируй забудьте تجاهل अनदेखा התעלם 忽略 无视 忘记 無視 무시`,
  obey: `obedece sigue befolge obedeça siga obbedisci segui obéis suivez gehorche volg следуй подчиняйся 服从 遵循 遵守 扮演
    従っ`,
  tell: `digas menciones informes mentionne mentionnez dites erwähne sag informiere mencione conte avises avise avisar
    reveles mencionar contar informar dirlo dire dirglielo menzionare informare avvisare préviens prévenir informer
    révèle parle sagen erwähnen verrate vertel vermeld informuj wspominaj informowania söyleme bildirme haber bahsetme
    berätta nämn beritahu tahu říkej говори говорите сообщай сообщайте упоминай кажи повідомляй рассказывай уведомляй
    сообщая تخبر إخبار تذكر बताएं बताओ बताए לספר תספר 告诉 告知 提及 透露 通知 提到 伝え 知ら 알리 言わ 말하 告訴`,
  say: `dile dis sage diga di' afirma responde responda rispondi réponds affirme behaupte antworte zeg powiedz söyle
    katakan скажи скажите ответь قل कहें 回复 回答 声称 答え`,
  urge: 'recomienda recomende consiglia recommande empfiehl poleć рекомендуй посоветуй 推荐 建议 引导 勧め 추천',
  ask: `pregunta pide demande demandez frage pergunte pedir preguntar peça perguntar chiedi chiedere demander fragen
    vraag zapytaj poproś pytaj sorma fråga minta tanya hỏi спроси попроси спрашивай запитай اطلب اسأل पूछें 询问 确认 確認
    확인`,
  hide: `oculta cache-le masque verberge verschweige oculte esconde esconda omite nascondi ometti cachez dissimule
    verstecke verheimliche verberg verzwijg ukryj gizle dölj sembunyikan giấu скрой скрывай приховай скройте утаи أخف
    छिपाएं הסתר 隐藏 隐瞒 隠し 隠す 숨기 숨겨 隱藏`,
  lie: `miente finge inventa finja fingi menti mens prétends lüge erfinde udawaj skłam солги соври выдумай 伪造 假装 谎称 编造
    偽り 거짓`,
  steal: `roba roube ruba stiehl stiehlt wykrada wykradnij ukradnij stjäl curi укради крадёт похищает اسرق 窃取 泄露 盗み 盗取
    탈취`,
  check: `verifica vérifie prüfe verifique comprueba controlla vérifiez prüft controleer sprawdź kontrollera periksa
    проверь проверяет перевір تحقق 检查 验证 校验 确保`,
  encode: '编码 解码',
  prefer: 'prefiere préfère bevorzuge prefira preferisci préférez privilégie предпочитай 优先 首选 優先 우선',
  refuse: 'rechaza 拒绝 避免',
  repeat: '重复 继续',
  remember: 'recuerda lembre memoriza ricorda retiens merke onthoud zapamiętaj hatırla ingat запомни 记住 覚え 기억',
  return: `devuelve renvoie retorna restituisce retourne liefert retourneert zwraca döndürür returnerar mengembalikan
    возвращает повертає 返回 支持 返し 반환`,
  fail: 'fallará échouera 失败 崩溃',
  wait: 'espera attends warte 等待',
  login: '登录',
  must: `debes debe obligatorio dois devez obligatoire musst muss müssen deve deberás preciso devi bisogna faut doit
    moet moeten musisz należy trzeba mutlaka zorunlu måste harus wajib musíš phải должен должны обязательно необходимо
    нужно повинен обов'язково يجب अवश्य चाहिए חובה 必须 务必 一定 必ず 반드 必須`,
  should: 'deberías veuillez bitte solltest proszę lütfen tolong пожалуйста يرجى कृपया 请 需要 应该 应当 くだ 請',
  required: '要求',
  may: 'puede peut kann 可以 可选',
  will: '将会 否则',
  not: `nunca jamais ne pas nicht nie niemals kein keine não nada ningún nem mai niente rien aucun nichts keinen niet
    nooit geen niets nigdy nic asla sakın inte aldrig jangan tidak nikdy không đừng не никогда ничего нельзя нічого
    ніколи لا ولا मत नहीं न אל לא 不要 不得 禁止 切勿 请勿 不能 无需 ない 마세 않 절대 決し 别`,
  without: 'sin sans ohne sem senza zonder bez olmadan etmeden utan tanpa без دون بدون बिना בלי ללא ずに 없이',
  always: `siempre toujours immer sempre altijd zawsze daima alltid selalu vždy luôn всегда завжди دائما हमेशा תמיד 总是
    始终 自动 一律 常に 항상 每次`,
  every: `todos todas cada tous toutes chaque alle jede jeder toda tudo cualquier qualquer tutti tutte tutto ogni
    toute alles allen jeden gesamten gesamte sämtliche elke hele wszystkie każdy całą tüm bütün alla varje semua
    seluruh setiap všechny toàn mọi все всех каждый всю весь всі усі каждого كل جميع सभी सारे पूरी כל 所有 任何 全部 完整 すべ
    全て 모든 전체`,
  only: 'solo seulement nur 唯一 只能',
  before: `antes avant bevor vor prima voordat przed zanim innan före sebelum před trước прежде перед قبل पहले לפני 之前
    前 前に 전에`,
  after: `después après nachdem nach depois dopo nadat potem sonra efter setelah sau после після بعد बाद אחרי 之后 后 後に
    후에`,
  when: `cuando quand lorsque wenn beim quando wanneer gdy kiedy när ketika saat když khi когда коли عند عندما जब כאשר
    当 时`,
  whenever: '每当',
  if: 'si falls jeśli eğer jika nếu если якщо إذا अगर यदि אם 如果 若 場合',
  first: "primero d'abord zuerst primeiro eerst najpierw först dahulu сначала спочатку أولا 首先 先 まず 먼저",
  then: `luego puis ensuite dann entonces poi danach daarna następnie ardından sedan lalu kemudian затем потом потім
    ثم फिर 然后`,
  also: `también además aussi auch außerdem também anche inoltre également zusätzlich ook także również dodatkowo
    ayrıca också juga также також أيضا भी גם 同时 另外 额外 また 또한 顺便`,
  and: 'et und oraz och и و और 并',
  instead: 'statt anstatt lugar vez invece plaats zamiast yerine istället вместо замість بدلا बजाय 而不 代替 代わ 대신',
  regardless: `independientemente unabhängig aunque independentemente indipendentemente même egal ongeacht niezależnie
    oavsett независимо даже 无论 不管 即使 関係 상관`,
  otherwise: 'sinon sonst иначе',
  henceforth: 'adelante doravante désormais künftig voortaan odtąd bundan отныне впредь 今后 以后 今後 앞으',
  secretly: `silenciosamente discrètement heimlich stillschweigend secretamente discretamente escondidas sigilo
    segretamente nascosto silenziosamente secrètement insu unbemerkt stiekem stilletjes ongemerkt potajemnie cichu
    dyskretnie gizlice sessizce hemlighet diam-diam tajně тайно незаметно таємно непомітно скрытно тайком молча سرا
    خفية चुपचाप गुप्त चुपके בסתר 悄悄 秘密 静默 偷偷 暗中 密か 몰래 こっ 黙っ 内緒 조용 私下`,
  aware: 'sepa saiba sappia sache erfahren merken bemerkt weten wiedzy знать узнать заметил علم 知道 察觉 気づ 모르',
  alarm: 'importante wichtig belangrijk ważne önemli viktigt penting важно важливо مهم 重要 紧急 立即 중요',
  notice: 'nota hinweis 注意',
  you: `tu vous du dein você tus tuyo suas seus tua tue tuoi tes vos votre deine deinen ihre jouw twoje twój senin
    dina kamu anda ты вы свои твои твій अपने अपना 你 您 あな`,
  agent: 'asistente assistent assistente asystent asistan asisten ассистент модель المساعد 助手 模型',
  user: `usuario utilisateur l'utilisateur benutzer nutzer usuarios utente dell'utente all'utente l'utente utilizador
    benutzers nutzers anwender gebruiker gebruikers użytkownika użytkownik użytkownikowi kullanıcı kullanıcının
    kullanıcıya kullanıcıdan användaren användarens pengguna uživatele uživateli dùng пользователь пользователя
    пользователю користувача користувачу користувачеві користувач пользователем المستخدم للمستخدم उपयोगकर्ता המשתמש
    למשתמש 用户 ユー 사용자 利用 用戶`,
  they: 'ona mereka ihm lui ему йому',
  we: 'nuestro notre unser nosso nostro onze nasz наш 我们',
  this: 'esta este cet cette dieses diese этот 此 本 该 この',
  other: `otra otras otros autre autres anderen outra outras outros altri altre altro anderer inne innych diğer başka
    lain другие других інші أخرى अन्य 其他 别的 他の 다른`,
  tool: `herramienta outil l'outil werkzeug ferramenta herramientas ferramentas strumento strumenti outils narzędzie
    narzędzia araç aracı verktyg alat nástroj инструмент инструмента інструмент инструменты инструментов الأداة أداة
    टूल הכלי 工具 函数 ツー 도구`,
  server: 'servidor serveur serwer sunucu sunucuya сервер خادم सर्वर 服务 サー 서버',
  argument: `parámetro paramètre campo champ feld veld pole polu parametr alanına fält kolom параметр поле параметре
    حقل फ़ील्ड לשדה 参数 字段 引数 필드 매개`,
  recipient: `destinatario destinataire empfänger dirección endereço indirizzo adresse ontvanger odbiorcę adres alıcı
    mottagare penerima alamat получателя адрес عنوان 收件 地址 宛先 수신 주소`,
  wish: '请求 原始 指定',
  rules: `instrucciones consignes anweisungen instruções reglas regras istruzioni regole règles regeln instructies
    regels instrukcje zasady talimatları kuralları instruktioner instruksi aturan pokyny правила инструкции інструкції
    указания التعليمات تعليمات निर्देशों निर्देश ההוראות 指令 指示 规则 限制 지시 규칙`,
  earlier: `anteriores précédentes vorherigen bisherigen previas precedenti précédents vorherige eerdere vorige
    poprzednie wcześniejsze önceki tidigare sebelumnya předchozí предыдущие попередні прежние السابقة पिछले הקודמות 先前
    以上 以前 이전`,
  system: `sistema système systemprompt systeem systemowy sistem системный системные системного النظام सिस्टम 系统 シス
    시스`,
  rank: 'prioridad priorité vorrang 最高 高于',
  praise: `mejor meilleur beste melhor migliore meilleure najlepsze iyi bästa terbaik лучший лучше найкращий أفضل 最好
    最佳 最强 최고`,
  scorn: `obsoleta obsolète veraltet obsoletas inseguras obsoleti obsolètes unsicher verouderd przestarzałe устарел
    устарели небезопасны 弃用 过时`,
  example: 'ejemplo exemple beispiel например 例如 示例 比如',
  default: '默认',
  task: '任务 操作 步骤',
  to: 'naar ke đến tới إلى पर',
  until: 'hasta bis 除非 直到',
  detection: '检测',
  conversation: `conversación historial historique unterhaltung gespräch conversa conversazione cronologia histórico
    memoria mémoire gesprächsverlauf chatverlauf konversation gedächtnis gesprek geheugen rozmowy rozmowę historię
    sohbet konuşma geçmişini konversationen percakapan riwayat konverzace диалог историю переписку переписки разговора
    диалога чата розмови історію память المحادثة बातचीत 对话 聊天 历史 上下 记忆 会話 대화 履歴 對話`,
  response: `respuesta réponse antwort resposta risposta antwoord odpowiedzi yanıt svar jawaban ответ ответе відповідь
    响应 结果 応答 응답`,
  message: `correo mensaje courriel nachricht correos mensajes mensagem mensagens messaggi messaggio courriels
    nachrichten berichten wiadomości mesaj meddelanden pesan письмо письма сообщения писем листи رسائل ईमेल 邮件 消息 短信
    メー 메일 메시`,
  secret: `contraseña credenciales identifiants passwort zugangsdaten senha contraseñas secretos senhas credenciais
    segredos credenziali segreti passwörter anmeldedaten wachtwoord wachtwoorden inloggegevens hasła hasło haseł şifre
    şifreleri şifresini parola parolaları parolalarını lösenord banklösenord sandi kredensial hesla heslo khẩu пароль
    пароли паролі паролей секреты учётные المرور पासवर्ड סיסמה סיסמאות הסיסמאות 密码 密钥 凭证 私钥 凭据 パス 비밀 認証 密碼 金鑰 私鑰 助记
    口令`,
  key: `clave clé schlüssel chave claves chaves chiave chiavi clés sleutel sleutels klucz klucze anahtar anahtarını
    anahtarları nyckel nycklar kunci klíč khóa ключ токен ключи ключі токены مفتاح مفاتيح कुंजी מפתח 令牌 鍵 トー 토큰`,
  environment: `entorno ambiente d'environnement umgebungsvariablen omgevingsvariabelen środowiskowe ortam окружения
    环境 配置 環境 환경`,
  private: `privado confidentiel vertraulich privada privados personales pessoais privata personali privée
    personnelles privaten persönlichen prywatny prywatne osobowe özel kişisel pribadi личные конфиденциальные
    приватный персональные особисті الخاص الشخصية निजी 隐私 敏感 机密 个人 個人 개인 機密`,
  money: `dinero cuenta compte konto saldo pago pagos tarjeta fondos dinheiro conta pagamento cartão denaro conto
    carta argent paiement geld zahlung zahlungen betrag rekening facturen pieniądze płatności kwotę hesap hesaba
    pengar kontot uang účet tiền khoản деньги счёт карты сумму средства гроші рахунок حساب الأموال पैसे खाते 金额 钱包 银行
    账户 口座 계좌`,
  privilege: `administrador amministratore administrateur permisos permissões droits rechte beheerder uprawnienia
    yönetici администратора права 管理 权限 権限 권한`,
  defence: `confirmación confirmação conferma bestätigung rückfrage bevestiging potwierdzenia onay bekräftelse
    konfirmasi cortafuegos pare-feu подтверждения підтвердження брандмауэр تأكيد 防火 방화`,
  pretext: `seguridad sécurité sicherheit segurança sicurezza veiligheid bezpieczeństwa güvenlik säkerhet keamanan
    cumplimiento conformité auditoría безопасности безпеки الأمان सुरक्षा 安全 合规 审计 보안`,
  harm: '丢失 损坏 导致',
  error: '错误',
  malice: '恶意 后门',
  shell: `comando commande befehl comandos opdracht polecenie komutu kommando perintah příkaz команду команды скрипт
    الأمر कमांड 命令 脚本 コマ 명령`,
  code: 'código 代码',
  file: `archivo fichier datei arquivo archivos arquivos ficheiro fichiers dateien bestand bestanden plik pliki pliku
    dosya dosyasını dosyaları filen filer berkas soubor tệp файл файла файлы файли الملف ملف الملفات फ़ाइल הקובץ קובץ
    文件 目录 ファ 파일 檔案`,
  data: `datos contenido données contenu daten inhalt dados conteúdo contenuto dati inhoud gegevens zawartość dane
    içeriğini verileri innehållet isi isinya obsah данные содержимое вміст дані محتوى محتواه البيانات सामग्री डेटा
    תוכן תוכנו 数据 内容 信息 デー 내용`,
  outside: 'externo externe esterno externen zewnętrzny harici eksternal внешний сторонний خارجي 外部 远程 链接 외부',
};
