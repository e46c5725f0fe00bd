// Tells a browser that is too old why it gets no game. Every browser must be able to run this file.

(function () {
  // The newest things that the pages need. They came with Chrome 88, Firefox 78 and Safari 14.1.
  if (window.CSS && CSS.supports("inset: 0") && CSS.supports("selector(:is(a))")) return;
  var words = JSON.parse(document.getElementById("words").textContent);
  var texts = words.languages[String(navigator.language).split("-")[0]] || words.languages[words.box];
  var message = document.createElement("p");
  message.textContent = texts.too_old;
  document.body.textContent = "";
  document.body.appendChild(message);
})();
