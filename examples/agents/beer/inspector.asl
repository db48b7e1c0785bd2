!inspect.

+!inspect
    <- for (.member(Trial, [sticking_door, empty_fridge, never_mind])) {
           .print("trial: ", Trial);
           for (.member(Model, [dg, bdg, ebdg, bc, smc, rc, omc])) { !try(Model, Trial) }
       };
       .print("trial: thirsty_owner");
       !try(mg, thirsty_owner).

+!try(Model, Trial)
    <- prepare(Trial);
       .concat(Model, ".asl", File);
       .create_agent(Model, File);
       if (Model \== mg) { .send(Model, achieve, serve) };
       .wait(60000);
       .kill_agent(Model).

// How its beliefs and goals read in English.
{ reads(no_beer, "there is no beer") }
{ reads(try(Model, Trial), "to try Model in Trial") }
{ reads(sticking_door, "the trial of the sticking door") }
{ reads(empty_fridge, "the trial of the empty fridge") }
{ reads(never_mind, "the trial of the change of mind") }
{ reads(thirsty_owner, "the trial of the thirsty owner") }
