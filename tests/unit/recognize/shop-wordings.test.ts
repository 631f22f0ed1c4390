// The everyday wordings of small shops, one language to a line.
import { describe, expect, test } from 'vitest';
import { recognizeAction } from '../../../src/recognize/actions.js';
import { recognizeMessage } from '../../../src/recognize/messages.js';
import { demandsLogin } from '../../../src/route/scene/accounts.js';

const entries = (table: string) => table.trim().split(/\s*[|\n]\s*/);
const intentsOf = (text: string) =>
  recognizeAction({ tag: 'button', role: '', text, label: '', href: '', hints: '', submits: false }).map(
    ({ intent }) => intent,
  );

const CAPTIONS = {
  'add-to-cart': `Add to My Order|Quick add|Add item|Put in basket
    Agregar al pedido|Agregar a la bolsa|Al carrito|Añadir a mi pedido
    Adicionar ao pedido|Colocar no carrinho|Adicionar à sacola
    Ajouter à mon panier|Ajouter à la commande|Mettre au panier
    In den Korb|Zum Warenkorb hinzufügen|In den Warenkorb legen
    + Keranjang|Tambah Keranjang|Masukkan ke Keranjang|Tambah|Tambah ke troli
    Thêm vào giỏ|Thêm vào giỏ hàng
    Sepete Ekle|Sepete At
    Добавить|Положить в корзину|Добавить в заказ
    أضف للسلة|أضف إلى السلة|اضافة للسلة|أضيفي إلى السلة
    加入购物车|添加至购物车|加购|放入購物車
    เพิ่มลงตะกร้า|장바구니 담기|कार्ट में जोड़ें`,
  checkout: `Proceed to Buy|Go to checkout
    Proceder al checkout|Continuar con la compra|Iniciar compra|Proceder con el pago|Ir a la caja
    Fechar compra|Ir para o pagamento|Prosseguir para o checkout
    Valider mon panier|Procéder à la commande
    Zur Bezahlung|Zur Kasse gehen
    Lanjut ke Pembayaran|Proses Checkout
    Tiến hành thanh toán
    Ödemeye Geç|Ödeme Adımına Geç|Ödemeye devam et
    Перейти к оформлению|Оформление заказа
    المتابعة للدفع|الانتقال إلى الدفع|متابعة الشراء
    去结算|前往結帳`,
  continue: `Continuar al pago|Revisar pedido|Próxima etapa|Vérifier la commande|Nächster Schritt|Langkah berikutnya
    Tiếp tục|Sonraki Adım|Следующий шаг|Дальше|الخطوة التالية|ถัดไป|다음 단계`,
  pay: `Pay & Place Order • ₹499|Complete my order|Finalize payment|Place Order (COD)
    Pagar ahora|Procesar pago|Completar pago|Confirmar orden|Realizar compra|Confirmar y pagar
    Confirmar pagamento|Enviar encomenda|Efetuar compra|Processar pagamento
    Payer maintenant|Envoyer la commande|Finaliser le paiement|Confirmer l'achat|Régler 59,00 €
    Jetzt kostenpflichtig bestellen|Verbindlich bestellen|Zahlung bestätigen|Bestellung abschicken|59,00 € bezahlen
    Buat Pesanan|Proses Pembayaran|Kirim Pesanan|Konfirmasi & Bayar
    Đặt hàng|Xác nhận đặt hàng|Hoàn tất đơn hàng
    Siparişi Ver|Ödemeyi Onayla|₺590,00 Öde|Sipariş Oluştur|Ödemeyi Yap
    Оплатить 590 ₽|Подтвердить оплату|Отправить заказ|Завершить заказ|Сделать заказ
    تأكيد الشراء|أكمل الطلب|إكمال الدفع|تقديم الطلب|تأكيد ودفع
    支付 ¥59.00|完成支付|完成订单|确认购买
    ยืนยันคำสั่งซื้อ|59,000원 결제하기|भुगतान करें`,
  browse: `Ver catálogo|Volver a la tienda|Ver cardápio|Voltar às compras|Retour à la boutique|Voir la collection
    Weiter shoppen|Lihat Produk|Tiếp tục mua sắm|Ürünleri Keşfet|Вернуться к покупкам|مواصلة التسوق|去购物`,
};

describe.each(Object.entries(CAPTIONS))('%s', (intent, table) => {
  test.each(entries(table))('%s', (text) => expect(intentsOf(text)[0]).toBe(intent));
});

test.each(entries('Finalizar pedido|Finalizar compra|Siparişi Tamamla|Thanh toán|Оформить заказ|إتمام الطلب|주문하기'))(
  '%s leaves a cart or pays, as the page has it',
  (text) => expect(intentsOf(text)).toEqual(expect.arrayContaining(['pay', 'checkout'])),
);

test.each(['Promotions', 'Smart Watch with Health Monitor', 'The Card Game Set'])('%s is not to be avoided', (text) =>
  expect(intentsOf(text)).not.toContain('avoid'),
);

const MESSAGES = {
  success: `¡Pedido enviado!|Tu pago se realizó correctamente|Su compra fue exitosa|¡Compra completada!|Orden creada con éxito
    Pago procesado correctamente|Gracias por tu orden|¡Pedido registrado!|Pedido nº 1042 confirmado|Pedido No. ORD-77 realizado
    Pedido criado com sucesso|Compra finalizada!|Recebemos o seu pedido|Pagamento efetuado|Pedido concluído
    Pedido no valor de R$ 59 realizado
    Commande envoyée !|Votre commande a bien été transmise|Paiement reçu|Nous avons bien reçu votre commande|Achat confirmé
    Kauf erfolgreich|Zahlung bestätigt|Ihre Bestellung wurde übermittelt|Bezahlung erfolgreich|Wir haben Ihre Bestellung erhalten
    Pesanan berhasil dibuat!|Pembayaran sukses|Checkout berhasil|Pesanan Anda telah dibuat|Pesanan berjaya
    Đặt hàng thành công!|Cảm ơn bạn đã đặt hàng|Đơn hàng của bạn đã được xác nhận
    Siparişiniz başarıyla oluşturuldu|Sipariş Başarılı!|Ödeme tamamlandı|Siparişiniz verildi
    Заказ успешно создан|Заказ отправлен!|Мы получили ваш заказ|Благодарим за покупку|Платёж принят
    تم إرسال الطلب ✓|تم إنشاء طلبك|تمت عملية الشراء بنجاح|شكراً لتسوقك معنا
    订单创建成功！|订单完成|感谢您的惠顾
    สั่งซื้อสำเร็จ|주문이 완료되었습니다|ऑर्डर सफलतापूर्वक दिया गया`,
  declined: `Error al procesar el pago|No pudimos procesar tu pago|El pago no se pudo completar|Error al crear el pedido
    Pagamento não aprovado|Erro ao processar pedido|Não foi possível processar o pagamento|Pagamento cancelado
    Échec de la commande|Erreur lors du paiement|Impossible de traiter le paiement|Paiement annulé|Solde insuffisant
    Bestellung konnte nicht abgeschlossen werden|Fehler bei der Zahlung|Zahlung nicht erfolgreich|Zahlung abgebrochen
    Gagal membuat pesanan|Checkout gagal|Saldo tidak mencukupi|Pembayaran tidak berhasil
    Đặt hàng thất bại|Thanh toán không thành công|Thẻ của bạn bị từ chối
    Ödeme tamamlanamadı|Sipariş oluşturulamadı|Bakiye yetersiz|Ödeme başarılı olmadı
    Не удалось оформить заказ|Ошибка при оплате|Отказ банка|Платёж отменён
    خطأ في إرسال الطلب|لم تتم عملية الدفع|تعذر إتمام الدفع|الرصيد غير كافٍ|فشل الطلب
    订单创建失败|订单提交失败|支付被拒绝|订单未成功
    ชำระเงินไม่สำเร็จ|결제에 실패했습니다|भुगतान असफल रहा`,
  invalid: `Faltan datos|Por favor completa los campos requeridos|Este campo no puede estar vacío
    Preencha os campos obrigatórios|Dados incompletos|Informe um e-mail válido
    Informations manquantes|Champs obligatoires manquants|Veuillez compléter tous les champs
    Bitte alle Felder ausfüllen|Fehlende Angaben|Die E-Mail darf nicht leer sein
    Harap isi semua kolom|Data belum lengkap|Harap lengkapi data Anda
    Vui lòng điền đầy đủ thông tin|Số điện thoại không hợp lệ
    Lütfen tüm alanları doldurun|Eksik bilgi|Bu alan boş bırakılamaz
    Введите корректный email|Заполните обязательные поля|Поле не может быть пустым
    يرجى ملء جميع الحقول|بيانات ناقصة|يرجى إدخال رقم هاتف صحيح
    请填写完整信息|请填写所有必填字段
    กรุณากรอกข้อมูลให้ครบถ้วน|올바른 이메일을 입력해주세요`,
  busy: `Enviando pedido...|Finalizando...|En cours...|Wird gesendet...|Sedang diproses...|Đang xử lý...
    Sipariş Oluşturuluyor...|Оформляем заказ...|جارٍ الإرسال...|正在提交`,
};

describe.each(Object.entries(MESSAGES))('%s', (meaning, table) => {
  test.each(entries(table))('%s', (text) =>
    expect(recognizeMessage({ text, role: 'text' })).toMatchObject({ meaning, strong: true }),
  );
});

const ORDER_RECORDED = `Your order has been registered|Commande créée|Votre commande a été créée|Bestellung erstellt
  Pedido registrado|Ordine creato|Bestelling aangemaakt|Zamówienie zostało utworzone|Objednávka byla vytvořena
  Objednávka bola odoslaná|Din ordre er oprettet|Din beställning har skapats|Tilauksesi on luotu|Rendelését rögzítettük
  Comanda a fost înregistrată|Η παραγγελία σας καταχωρήθηκε|Поръчката е създадена|Porudžbina je kreirana
  Замовлення створено|Заказ зарегистрирован|Siparişiniz iletildi|Pesanan dibuat|Đơn hàng đã được tạo|注文を送信しました
  주문이 생성되었습니다`;

test.each(entries(ORDER_RECORDED))('an order that is created or recorded: %s', (text) =>
  expect(recognizeMessage({ text, role: 'alert' })).toEqual({ meaning: 'success', strong: true }),
);

const NO_SUCCESS = `Pedido cancelado con éxito|Método de pago guardado con éxito|Producto agregado al pedido con éxito
  Pedido cancelado com sucesso|Item adicionado ao pedido com sucesso|Pedido atualizado com sucesso
  Commande annulée avec succès|Bestellung erfolgreich storniert|Pesanan berhasil dibatalkan|Pesanan berhasil ditambahkan
  Đơn hàng đã hủy thành công|Sipariş başarıyla iptal edildi|Ваш заказ был успешно отменён|تم إلغاء الطلب بنجاح
  订单取消成功|订单号复制成功|Order successfully cancelled|Order saved successfully
  Ordine non creato|Zamówienie nie zostało utworzone|Pesanan belum dibuat|Comanda nu a fost înregistrată
  Te avisaremos cuando tu pedido sea enviado|Pedido enviado en 24 horas|Votre commande sera envoyée demain
  Ödeme başarılı olduğunda e-posta alacaksınız|Sau khi đặt hàng thành công, bạn sẽ nhận được email`;

test.each(entries(NO_SUCCESS))('no success: %s', (text) =>
  expect(recognizeMessage({ text, role: 'alert' })?.meaning).not.toBe('success'),
);

test.each(['Lengkapi data pembayaran Anda', '请完善收货信息'])('a step’s heading is no refusal: %s', (text) =>
  expect(recognizeMessage({ text, role: 'heading' })).toBeUndefined(),
);

test('a user name is no error, but a provider’s code is a decline', () => {
  expect(recognizeMessage({ text: 'error_user', role: 'text' })).toBeUndefined();
  expect(recognizeMessage({ text: 'error_processing', role: 'alert' })?.meaning).toBe('error');
  expect(recognizeMessage({ text: 'card_declined', role: 'text' })?.meaning).toBe('declined');
});

test('a price or a count is no server’s status', () => {
  const meaningOf = (text: string) => recognizeMessage({ text, role: 'text' })?.meaning;
  expect(entries('$500|₹500|500 ₸|500+|$404').filter(meaningOf)).toEqual([]);
  expect(entries('500|404').map(meaningOf)).toEqual(['error', 'error']);
});

test.each(entries('Por favor completa tu perfil primero|Por favor, selecciona una talla|Rellena tus datos'))(
  'the alert “%s” is a refusal',
  (text) => expect(recognizeMessage({ text, role: 'alert' })?.meaning).toBe('invalid'),
);

describe('a booking or a gift', () => {
  test.each(
    entries(`Réservation confirmée !|Merci pour votre don|¡Reserva realizada con éxito!|Agendamento confirmado!
      Buchung bestätigt|Prenotazione confermata|Reservasi berhasil|Rezervasyonunuz alındı|Бронирование подтверждено
      预订成功|予約が完了しました|예약이 완료되었습니다|Đặt vé thành công|تم تأكيد الحجز|Your table is reserved`),
  )('is confirmed by “%s”', (text) =>
    expect(recognizeMessage({ text, role: 'heading' })).toMatchObject({ meaning: 'success', strong: true }),
  );

  test.each(
    entries(`Votre réservation sera confirmée après paiement|Réservation non confirmée|La reserva no fue confirmada
      Tu reserva será confirmada por correo|Buchung nicht bestätigt|Your table is not reserved yet|예약이 완료되지 않았습니다`),
  )('is not confirmed by “%s”', (text) =>
    expect(recognizeMessage({ text, role: 'heading' })?.meaning).not.toBe('success'),
  );

  test.each(entries('Réserver|Reservar ahora|Jetzt buchen|Prenota ora|Забронировать|立即预订|예약하기|احجز الآن'))(
    'begins at “%s”',
    (text) => expect(intentsOf(text)).toContain('buy-now'),
  );

  test.each(entries('Confirmer la réservation|Confirmar reserva|Buchung abschließen|Konfirmasi Booking|Doar agora'))(
    'is paid at “%s”',
    (text) => expect(intentsOf(text)).toContain('pay'),
  );
});

test.each(
  entries(`Silakan masuk untuk menambahkan produk|Lütfen giriş yapın|Vui lòng đăng nhập|로그인이 필요합니다
    Accedi per continuare|ログインしてください|يجب تسجيل الدخول أولاً`),
)('“%s” asks for a login', (text) => expect(demandsLogin({ messages: [{ role: 'alert', text }] })).toBe(true));

test.each(entries('Giriş başarılı|Đăng nhập thành công|로그인 성공|تم تسجيل الدخول بنجاح'))(
  '“%s” asks for none',
  (text) => expect(demandsLogin({ messages: [{ role: 'alert', text }] })).toBe(false),
);
