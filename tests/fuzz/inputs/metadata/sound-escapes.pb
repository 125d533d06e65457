name: "Caf\303\251 \"Sans\"" # <p>A rounded, friendly sans serif for headlines. It is <b>bold</b> &amp; wide.</p>
license: 'OFL'
category: SANS_SERIF
fonts {
  copyright: "Copyright\n2020"
}
