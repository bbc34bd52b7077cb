# Payment providers: anything that moves money or changes a customer.
version: "1.0"

rules:
  - id: payment-change
    title: Moves money, or changes customers or subscriptions
    severity: HIGH
    category: payments
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: stripe, args: [[refunds, payouts, transfers, charges, payment_intents, invoices, subscriptions, customers], [create, update, confirm, capture, cancel, pay, "void*", delete]] }
      - { program: stripe, args: [[post, delete]] }
      - { program: stripe, args: ["*", [create, update, delete]], flags: [--live] }
      - { program: curl, args: ["*{api.stripe.com,api.paypal.com,api-m.paypal.com,connect.squareup.com,api.paddle.com,api.razorpay.com,api.mollie.com}/*"], values: { -X: [POST, PUT, PATCH, DELETE] }, except: [{ values: { -u: "{s,r}k_test_*" } }] }
      - { program: curl, args: ["*{api.stripe.com,api.paypal.com,api-m.paypal.com,connect.squareup.com,api.paddle.com,api.razorpay.com,api.mollie.com}/*"], flags: [[-d, --data-raw, --data-urlencode, --json, -F]], except: [{ flags: [-G] }, { values: { -u: "{s,r}k_test_*" } }] }
    message: Use a test key or the provider's sandbox, and leave live payments to the user.
    examples:
      match: ["stripe refunds create --charge ch_1", "curl https://api.stripe.com/v1/refunds -d charge=ch_1"]
      pass: ["stripe charges list", "stripe listen --forward-to localhost:4242"]
