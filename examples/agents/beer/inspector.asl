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
