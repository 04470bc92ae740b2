// Goes into the page that `ssc run` serves, and makes the terminal and the disk its host. The
// program cannot wait, so the requests do. server.py answers them.
(setting => {
  function ask(operation, path, body) {
    const request = new XMLHttpRequest();
    request.open('POST', `${operation}?${encodeURIComponent(path)}`, false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send(body);
    const text = request.responseText;
    if (request.status !== 200) throw text;
    return Uint8Array.from(text.slice(1), character => character.charCodeAt(0));
  }

  window.sscHost = {
    words: setting.words,
    environment: setting.environment,
    write(stream, bytes) {
      ask('write', stream, bytes);
      document.getElementById('output').append(setting.isSeen ? new TextDecoder().decode(bytes) : '');
    },
    read: () => ask('read', ''),
    exit: status => ask('exit', status),
  };
  for (const name of ['readFile', 'writeFile', 'removeFile', 'makeFolder', 'listFolder'])
    window.sscHost[name] = (path, bytes) => ask(name, path, bytes);

  // The server also knows by this request that the page is still there.
  async function followEdits(edits) {
    const news = await (await fetch(`wait?${edits}`)).json();
    if (!news.errors) return location.reload();
    Object.assign(document.getElementById('message'), {textContent: news.errors, hidden: false});
    return followEdits(news.edits);
  }

  followEdits(setting.edits).catch(() => {});
})(window.sscSetting);
