// Starts `ssc lsp`, found on the PATH, for SSC files.
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: "ssc", args: ["lsp"] };
  client = new LanguageClient("ssc", "SSC", server, { documentSelector: ["ssc"] });
  return client.start();
};

exports.deactivate = () => client?.stop();
