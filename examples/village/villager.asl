// A villager makes what it wants and carries it home. No plan says how: it searches for a way,
// and searches again when a road is closed. The game tells it wants/1, home/1 and at/1.

// recipe(Product, Place, Ingredient)
recipe(wheat, field, nothing).  recipe(flour, mill, wheat).  recipe(bread, bakery, flour).
recipe(log, forest, nothing).   recipe(plank, mill, log).
recipe(fish, pond, nothing).    recipe(pie, bakery, fish).
has(nothing).

!live.

+!live : wants(Thing) & home(Home) <-
    .achieve(has(Thing) & at(Home));
    -+has(nothing);
    deliver;
    .wait(700);
    !live.

-!live <- ponder; .wait(1000); !!live.

// What it can do. A label says what to expect, and a body what really happens.
@walk[deletes([at(From)]), adds([at(To)])]
+!walk(From, To) : at(From) & road(From, To, Milliseconds) <-
    walk(To, Milliseconds);
    .wait(Milliseconds);
    -+at(To).

@make[deletes([has(Ingredient)]), adds([has(Product)])]
+!make(Product) : at(Place) & recipe(Product, Place, Ingredient) & has(Ingredient) <-
    make(Product);
    .wait(900);
    -+has(Product).

// How its beliefs and goals read in English.
{ reads(recipe(Product, Place, Ingredient), "Product is made from Ingredient at Place") }
{ reads(road(From, To, _), "a road leads from From to To") }
{ reads(wants(Thing), "I want Thing") }
{ reads(home(Place), "I live at Place") }
{ reads(walk(To, _Milliseconds), "to set off for To") }
