// Serves Northwind at /v2 and /v4 through SAP's mock server, until standard input closes. Prints its address.
// Usage: node northwind.js PUBLIC_DATA_FOLDER
const http = require("node:http");
const MockServer = require("@sap-ux/fe-mockserver-core").default;

const data = process.argv[2];
const mock = new MockServer({
  services: ["v2", "v4"].map((version) => ({
    urlPath: `/${version}`,
    metadataPath: `${data}/edmx/northwind_${version}.xml`,
    mockdataPath: `${data}/northwind/${version}`,
    generateMockData: false,
  })),
});

mock.isReady.then(() => {
  const route = mock.getRouter();
  const server = http.createServer((request, response) => route(request, response, () => response.writeHead(404).end()));
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
});
process.stdin.on("end", () => process.exit()).resume();
