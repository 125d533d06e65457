// Latin Core as the glyph grid shows it, without spaces and combining marks.

export const GROUPS = {
  Capitals: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  'Small letters': 'abcdefghijklmnopqrstuvwxyz',
  'Figures and signs': '0123456789$¢£¥€%#+−×÷=<>^~°&@§¶©®™ªº',
  Punctuation: '.,:;…!?¡¿\'"‘’“”‚„«»‹›()[]{}-–—_/\\|*·•',
  'Other capitals': 'ÀÁÂÃÄÅĀĂĄÆÇĆĊČĎĐÐÈÉÊËĒĖĘĚĞĠĢĦÌÍÎÏĪĮİĶĹĻĽŁÑŃŅŇÒÓÔÕÖŐØŒŔŘŚŞŠȘẞŤȚÞÙÚÛÜŪŮŰŲŴẀẂẄÝŶŸỲŹŻŽ',
  'Other small letters': 'àáâãäåāăąæçćċčďđðèéêëēėęěğġģħìíîïīįıȷķĺļľłñńņňòóôõöőøœŕřśşšșßťțþùúûüūůűųŵẁẃẅýŷÿỳźżž',
  Accents: '`´ˆ˜¯˘˙¨˚˝ˇ¸˛',
};
