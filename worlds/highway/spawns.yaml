ox_carts: {kind: ox_cart, count: 3, patrol: {along: ring_road}}
mail_coach: {patrol: {along: ring_road}}
freighters: {kind: freighter, count: 2, patrol: {along: shipping_lane}}
clipper: {patrol: {along: shipping_lane}}
