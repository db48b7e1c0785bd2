/* `conatus/syntax`: for editors. */
export { parser as agentSpeakParser } from "./languages/agentspeak/syntax/parser.generated.js";
