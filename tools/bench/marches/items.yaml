coin: {currency: true}
