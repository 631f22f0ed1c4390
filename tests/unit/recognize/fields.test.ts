import { describe, expect, test } from 'vitest';
import { recognizeFields } from '../../../src/recognize/fields.js';
import { control, list, MONTHS, meanings, named, range, type Sketch, shows } from './sketches.js';

describe('labels', () => {
  test.each([
    'First name|Last name|Email address|Phone number|Street address|City|ZIP / Postal code|Country',
    'Vorname|Name|E-Mail-Adresse|Telefon|Straße und Hausnummer|Ort|PLZ|Land',
    'Prénom|Nom|Courriel|Téléphone|Adresse|Ville|Code postal|Pays',
    'Nombre|Apellidos|Correo electrónico|Teléfono|Dirección|Ciudad|Código postal|País',
    'Nome|Sobrenome|E-mail|Telefone|Endereço|Cidade|CEP|País',
    'Imię|Nazwisko|E-mail|Numer telefonu|Ulica i numer|Miasto|Kod pocztowy|Kraj',
    'Имя|Фамилия|Эл. почта|Телефон|Адрес|Город|Индекс|Страна',
    'Όνομα|Επώνυμο|E-mail|Κινητό|Διεύθυνση|Πόλη|Τ.Κ.|Χώρα',
    'Ad|Soyad|E-posta|Cep telefonu|Adres|Şehir|Posta kodu|Ülke',
    'الاسم الأول|اسم العائلة|البريد الإلكتروني|رقم الهاتف|العنوان|المدينة|الرمز البريدي|الدولة',
    '名|姓|メールアドレス|電話番号|番地|市区町村|郵便番号|国',
    'Tên|Họ|Email|Số điện thoại|Địa chỉ|Thành phố|Mã bưu điện|Quốc gia',
    'Nama pertama|Nama keluarga|E-mel|Nombor telefon|Alamat|Bandar|Poskod|Negara',
    'ชื่อ|นามสกุล|อีเมล|เบอร์โทรศัพท์|ที่อยู่|เมือง|รหัสไปรษณีย์|ประเทศ',
    '이름|성|이메일|휴대폰 번호|주소|도시|우편번호|국가',
    'पहला नाम|उपनाम|ईमेल|मोबाइल नंबर|पता|शहर|पिन कोड|देश',
    '名字|姓氏|电子邮箱|手机号码|详细地址|城市|邮政编码|国家/地区',
  ])('%s', (labels) => {
    expect(meanings(labels.split('|'))).toBe('name.given name.family email phone line1 city postalCode country');
  });

  test.each([
    'Cardholder name|Card #|Valid thru|CVV',
    'Name|Number|Expiry (MM/YY)|Security code',
    'Karteninhaber|Kartennummer|Gültig bis|Prüfnummer',
    "Nom sur la carte|Numéro de carte|Date d'expiration|Cryptogramme",
    'Nombre en la tarjeta|Número de tarjeta|Fecha de vencimiento|Código de seguridad',
    '持卡人姓名|信用卡號|有效期限|安全碼',
  ])('%s', (labels) => expect(meanings(labels.split('|'))).toBe('card.name card.number card.expiry card.cvc'));
});

test.each<[string, Sketch[], string]>([
  [
    'examples alone',
    ['John', 'Doe', 'you@example.com', '+1 (555) 000-0000', '123 Main St', 'New York', 'NY', '10001'].map(shows),
    'name.given name.family email phone line1 city region postalCode',
  ],
  [
    "a card's examples alone",
    ['•••• •••• •••• ••••', 'JOHN DOE', 'MM / YY', '123'].map(shows),
    'card.number card.name card.expiry card.cvc',
  ],
  ['three digits with no card near', [shows('123')], '-'],
  [
    'identifiers alone',
    ['billingfirstname', 'ship[address][last_name]', 'street[0]', 'street[1]', 'txtCity', 'billingZIPCode'].map(named),
    'name.given name.family line1 line2 city postalCode',
  ],
  [
    'unnamed lists',
    ['Card number', list(['MM', ...range(1, 12)]), list(range(2026, 10)), list(['1x $59.00', '2x $29.50'])],
    'card.number card.expiryMonth card.expiryYear -',
  ],
  [
    'unnamed lists of places',
    [list(['Canada', 'India', 'USA']), list(['CA', 'DE', 'NY']), list(['US +1', 'UK +44'])],
    'country region dialing-code',
  ],
  [
    'months that look like dialling codes',
    ['Card number', list(MONTHS.map((month, index) => `${month} (${index + 1})`))],
    'card.number card.expiryMonth',
  ],
  ['one label over month and year', [list(['', ''], 'Expires'), list(['', ''])], 'card.expiryMonth card.expiryYear'],
  ['a nameless code after the date', ['Card number', 'Expiry', ''], 'card.number card.expiry card.cvc'],
  [
    'words that only a card explains',
    ['Account number', 'Expires', 'Verification code'],
    'card.number card.expiry card.cvc',
  ],
  ['a reason in a label', ['Email, to receive updates', 'Additional phone', 'Day phone'], 'email phone phone'],
  ['an unknown word within an address', ['Address', 'Postnúmer', 'City'], 'line1 postalCode city'],
  ['a whole date under the name of its month', [{ with: { name: 'expMonth', placeholder: 'MM/YY' } }], 'card.expiry'],
  ['a house with no street', ['House no., building name', 'City'], 'line1 city'],
  ['a date of birth', [list(range(1, 31), 'Date of birth'), list(range(1, 12)), list(range(1950, 60))], '- - -'],
  ['a quantity', [list(range(1, 12), 'Qty')], 'quantity'],
  [
    'a card number in four boxes',
    ['Card number', '', '', ''].map((label) => ({ label, with: { maxlength: '4' } })),
    'card.number card.number card.number card.number',
  ],
  [
    'numbered lines with examples',
    [
      { label: 'Address line 1', with: { placeholder: 'House no., Building name' } },
      { label: 'Address line 2', with: { placeholder: 'Road name, Area' } },
      'City',
    ],
    'line1 line2 city',
  ],
  ['a range of prices', ['Min', 'Max'].map((placeholder) => ({ with: { placeholder } })), '- -'],
  ['a street with its own number', ['Street', 'No.', 'City'], 'street houseNumber city'],
  ['a street alone', ['Street', 'Apartment, suite, etc.', 'City'], 'line1 line2 city'],
  ['a flat number', ['Address', 'Flat number', 'Floor', 'City'], 'line1 - - city'],
  ['two boxes under one label', [{ nearbyText: 'Address' }, { nearbyText: 'Address' }, 'Town'], 'line1 line2 city'],
  ['two names under one label', [{ nearbyText: 'Name' }, { nearbyText: 'Name' }], 'name.given name.family'],
  ['a whole address', ['Name', { type: 'textarea', label: 'Delivery address' }], 'name line1+full-address'],
  [
    'an address box beside a city',
    [{ type: 'textarea', label: 'Address' }, 'City', 'Pincode'],
    'line1 city postalCode',
  ],
  [
    'a billing twin',
    ['Full name', 'Address', 'City', 'Billing name', 'Billing address', 'Billing city'],
    'name line1 city name line1 city',
  ],
  [
    'a buyer and a card in one form',
    ['Name', 'Email', 'Card number', 'Expiry', 'CVC'],
    'name email card.number card.expiry card.cvc',
  ],
  [
    'a full name just before the card',
    ['Email', 'Full name', 'Card number', 'Expiry', 'CVC'],
    'email name card.number card.expiry card.cvc',
  ],
  ['a masked security code', ['Card number', { type: 'password', label: 'CVV' }], 'card.number card.cvc'],
  [
    'a card in three frames',
    ['Card number', 'MM', 'YY'].map((label, form) => ({ label, form })),
    'card.number card.expiryMonth card.expiryYear',
  ],
  [
    "what is not the buyer's",
    ['Search products', 'Promo code', 'Gift card number', 'Order notes', 'Leave this field empty', 'UPI ID'],
    'search coupon coupon note honeypot -',
  ],
  [
    'a newsletter',
    [
      'Email',
      'Phone',
      { type: 'email', landmark: 'footer', form: 1 },
      { type: 'email', section: 'Stay updated', form: 2 },
    ],
    'email phone newsletter newsletter',
  ],
  [
    'a newsletter outside any form, below a checkout that has none either',
    ['Email', 'Phone', 'Email for our newsletter'].map((label) => ({ label, form: -1 })),
    'email phone newsletter',
  ],
  ['a login', ['Email', { type: 'password' }], 'email+login password'],
  [
    "a provider's decoy",
    ['Card number', { with: { autocomplete: 'cc-exp', 'aria-hidden': 'true', tabindex: '-1' } }],
    'card.number decoy',
  ],
  [
    'boxes',
    ['I agree to the Terms', 'I agree to receive offers', 'Billing address is the same as shipping', 'Save card'].map(
      (label) => ({ type: 'checkbox', label }),
    ),
    'terms marketing same-address -',
  ],
  [
    'examples introduced in other languages',
    ['pl.: anna@example.hu', 'πχ 10431', '(Example) Yamada'].map(shows),
    'email postalCode name.family',
  ],
  [
    'a street that is asked for among other details',
    ['Address details (street name, building, etc.)', 'City'],
    'line1 city',
  ],
  ['a list of one country', ['Street address', 'City', list(['Suomi'])], 'line1 city country'],
  [
    'a first line after a box that suggests addresses',
    [{ with: { name: 'addressSuggest' } }, named('address1'), named('city')],
    'search line1 city',
  ],
  [
    'a path that numbers the address',
    ['billingAddress2_fields_address1', 'billingAddress2_fields_address2'].map(named),
    'line1 line2',
  ],
  [
    'a house number under a heading about cards',
    ['Calle', 'Número'].map((label) => ({ label, section: 'Dirección de la tarjeta' })),
    'street houseNumber',
  ],
  [
    'details outside the vocabulary',
    'USt-IdNr.|Número de documento|Email PEC|Vergi numarası|Name this address|Country of birth|Phone extension'.split(
      '|',
    ),
    '- - - - - - -',
  ],
  [
    'a first line after a box for the whole address',
    ['fullAddress', 'address1', 'city'].map(named),
    'line1 line1 city',
  ],
  ['a dialling code by its example', [shows('+20'), 'Phone'], 'dialing-code phone'],
  ['an extension under the phone’s label', ['Phone', { nearbyText: 'Phone', with: { maxlength: '5' } }], 'phone -'],
  ['a hidden input', [{ type: 'hidden', visible: false, with: { name: 'country' } }], 'country'],
])('%s', (_, sketches, expected) => expect(meanings(sketches)).toBe(expected));

test('gives its reasons', () => {
  const [name] = recognizeFields([{ label: 'Nom', with: { name: 'n1' } }, 'Prénom'].map(control));
  expect(name?.reasons).toEqual(['label "Nom"', 'beside the given name']);
});

test('words that stand over a whole form do not outweigh its placeholders', () => {
  const boxes = ['Email', 'Delivery address', 'Phone'].map((placeholder) => ({
    ...control(shows(placeholder)),
    nearbyText: 'UPI Net Banking',
  }));
  expect(recognizeFields(boxes).map(({ field }) => field)).toEqual(['email', 'address.line1', 'phone']);
});
