// The shop's own data. It is not in a thread, because an order is the same in every chat and on every worker.

/** Runs one statement, with parameters written as $1, $2 and so on, and returns its rows. */
export type Sql = (text: string, ...values: (string | number)[]) => Promise<unknown[]>;

export interface Order {
  id: string;
  item: string;
  euros: number;
  delivery: string;
}

export interface Refund {
  receipt: string;
  euros: number;
}

export interface Shop {
  refundOf(order: Order): Promise<Refund | undefined>;
  /** Refunds an order once. The same `key` gets the same receipt again, and any other is refused. */
  refund(order: Order, euros: number, key: string): Promise<Refund>;
}

export const ORDERS: Order[] = [
  { id: '1042', item: 'Enamel teapot', euros: 38, delivery: 'The courier reports a crushed box.' },
  { id: '1043', item: 'Two linen napkins', euros: 14, delivery: 'Delivered in good order.' },
  { id: '1044', item: 'Cast-iron pan', euros: 64, delivery: 'Delivered nine days late.' },
  { id: '1045', item: 'Six tumblers', euros: 27, delivery: 'The courier heard broken glass.' },
];

export function findOrder(id: string): Order {
  const order = ORDERS.find((each) => each.id === id);
  if (!order) throw new Error(`There is no order ${id}. The orders are ${ORDERS.map((each) => each.id).join(', ')}.`);
  return order;
}

export async function openShop(sql: Sql): Promise<Shop> {
  await sql(
    'CREATE TABLE IF NOT EXISTS refunds (order_id text PRIMARY KEY, cents integer NOT NULL, key text NOT NULL)',
  );

  async function find({ id }: Order): Promise<{ refund: Refund; key: string } | undefined> {
    const [row] = (await sql('SELECT * FROM refunds WHERE order_id = $1', id)) as { cents: number; key: string }[];
    return row && { refund: { receipt: `R-${id}`, euros: row.cents / 100 }, key: row.key };
  }

  return {
    refundOf: async (order) => (await find(order))?.refund,

    // No money moves here. Give a payment API the same idempotency key.
    async refund(order, euros, key): Promise<Refund> {
      await sql(
        'INSERT INTO refunds VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
        order.id,
        Math.round(euros * 100),
        key,
      );
      const stored = await find(order);
      if (stored?.key !== key) throw new Error(`Order ${order.id} was already refunded. Do not try again.`);
      return stored.refund;
    },
  };
}
