import type { Texts } from "../program.js";

/** What a new project begins as, by the name that its address has. */
export const TEMPLATES = new Map<string, { readonly title: string; readonly texts: Texts }>([
  [
    "project.mas2j",
    {
      title: "Multi-agent project",
      texts: {
        "project.mas2j": "MAS project {\n  agents: ann; bob;\n}\n",
        "ann.asl": "!greet.\n\n+!greet <-\n  .send(bob, tell, hello).\n",
        "bob.asl": '+hello[source(Sender)] <-\n  .print("Hello, ", Sender, ".").\n',
      },
    },
  ],
  ["agent.asl", { title: "AgentSpeak agent", texts: { "agent.asl": "" } }],
  ["world.lisp", { title: "World", texts: { "world.lisp": "" } }],
  ["knowledge.snepslog", { title: "SNePSLOG", texts: { "knowledge.snepslog": "" } }],
  ["lesson.english", { title: "English", texts: { "lesson.english": "" } }],
]);
