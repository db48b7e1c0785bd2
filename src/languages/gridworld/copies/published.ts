/*
 * The original framework as it was handed out, in the digests of digest.ts. It has a single-agent edition, whose
 * releases of 2015, 2017, 2020 and 2021 are covered, and a multi-agent one, of 2015 and 2017. They were taken from the
 * untouched copies in these public repositories: scarafoni/csc291Final, jvalinsky/DungeonWorld,
 * LoaneShark/affectTED-master, LoaneShark/BuildingFriendship, szinja/gridworld_lisp and elanaelman/Gridworld.
 */

const FILES = `
  14l5ezeerfp 18h4r470x8 1a3p7ku8f1x 1eblke6glnj 1kt4r3raxxq 1s9guyg3ih7 3l2hrrimh7 6w4ma54wrn
  6zq3tzed1j 7bejce33oc 7wm4reedf1 9n8oi7frso kjaapv21wp kwp7sc3xes lcq8rl9vm6 lvcqet6g5r
  p4egcf2gey qu7xkvjpss x4pb7l324m xl9w5zhuos
`;

const NAMES = `
  106m9ep54hw 10n6qrj4y7c 11363esb9jp 114ugue9jl2 11j9m463nhh 11sj1h5m8cn 11woq2z46pn
  126w0m9ipcz 13hvz9ahwk1 13vr9wkm0ej 141j33s75cs 148kp16l580 15nebjhbh5u 16ap9blbjnq
  16bmkv2mfl1 16u8d8fgsrp 17ehqfp1wl 17exmep6x1s 17m0ppzd3fz 17wlf609vj5 19y6oxtckl3 1a56t77kz4i
  1b2pwr42kc2 1b43ig33fj0 1b8tuwe5hzw 1byefi7bgb7 1cmzdbwcwb9 1coj76g4jg9 1cp9d8fasyd
  1d7ybyjd2kc 1dgn38j5it1 1e7sqzahhc 1eaazbkam3 1euo0g4g8w7 1ew7h0wi361 1ewooxa1524 1fdob15xm
  1fx3llheiuw 1givpzm29yi 1gndfro6j0y 1hv1byy2esq 1jlh2ko6t2d 1jmuiqa58d 1lwoxmsep90 1mxj654k4ec
  1n9f1cv85m1 1nz70ticljj 1o42804g220 1p8ej917emu 1patb9gajyn 1qd6e89b5lp 1qvf8yj9l7x 1rfq06kp5g
  1s4ljk82f7n 1supqmwa7lh 1t8voyz86gl 1tbxy7w3z53 1tqbzxm91d6 1u585scfkxl 1v64mbha4fs
  1vwa7bd5esq 1vygac6jk3m 1wdjfe84csl 1wqqxzy6azy 1xzovsm26gb 1yj3vmejf1k 1yrp2yz5fnc 1zrdjjdw85
  289uapigpf 29stkk3nk3 2gf2ycamr 2y2ysd317a 31no945wlh 357nmrerfj 369e40gpma 38ixxce9js
  3g14c12wq5 3ohbsk1wq2 4h8mg0iorb 4qv8ud7uav 4xfpw7culx 5abkmrddln 5g2zeajvz 5na22jlu45
  61dkyvec8k 64z3m72aw2 6b1f553pvh 6rbho29mkd 78pvmvg97q 7e7xsse61w 82d8v9dkd4 89tcex9qni
  8ibwtn4r8n 8m79xfgwtj 981o7l7cnx 9ri9kya200 ahba781eaj auqp891xau b6ptnvehi6 b8zonw9xtz
  bgxes21rmw bqy2fsi5es c55xbdb9h8 cdbvncdv1q d25d0p2ewp e0rcq5epuw e1oxb2c7ut f00i8ogn94
  f0f65p66il f1a4l013t9 f4cbs7a4s9 f5s1nk71hm fmtfc7clxh gqvsidd0ku hh2z5m1bg3 i0bdcu2hfk
  j0aj7qlwo7 khz34g7f7e kmlcev77m2 le5v0a2mwd n1y5mpc7cu nwpazsccfs ouyhjk14gd qpron4fmhe
  qwy1ou8g41 r72shw5nub rd7zjtiwz rtmxqm9ibj s1kpte31ra s57j6t6q7u u43eszf77e ub6c1juj5
  uo9ejsemuh uyfckidl v9f5spj2c6 vlysbq44fe werxkvg7zx wmhqpg6ulp ws6rjb694u xjv9nkdk2t xmb3f6t3
  xurjygl03w yf44gl8825 zt868jf38a
`;

const IN_BOTH = `
  101qiqb9iw 1257m007e3h 13ehdgz1xl5 13oua1ceoud 13ycttsj55t 14beeqy92te 14sc26wlukw 16j6vik1a3g
  16rd9tu2vp5 17sc1g39fwl 17wovcim13p 17z7z798vc8 19jpf9mc1nu 19y1wwg9stk 1b0bbib8s7e 1b3k77saor
  1bdlb46ebwb 1ceygagfams 1drrzlgdh2m 1ecuabxhtk6 1ejvzl05w2r 1fbhubhkv1v 1glb4ru3yop
  1gz6e0qcm7n 1hj4tn46ksm 1i3x75m97yd 1i5r1nbci99 1ktec9q75s5 1lf72va49hs 1lii33fdbj5
  1mzdymigrje 1nafv4u5nhi 1o36rt41duf 1oj04mff9jh 1p0rxwblng8 1pavhzb9j8s 1pd8ng6j520
  1px0jh1lpd0 1q32blv9dsx 1rilsp1har5 1s8p09k7ks4 1sa0h2e8fh6 1sb7fxx8i41 1sgddml4ufj
  1szrdo3abvb 1thm2a4diok 1tneotyi67d 1uck3ngv1t 1uwwf8l7kmh 1vk6puua3i4 1w26r8h1mod 1xjoc9se68x
  1y3gkdx5esc 24o1vwaq43 3pljmy528t 4b6q7j76rl 4qmbhxqhm 57lvt8agdb 5ehvx28d8d 6kmk7l8bft
  7qlgpwbjm1 7uwxknakci 87uzis4loa 8jiw0ng2bj 8xbmjm73fc 978qjka6tq 9mxpf0e639 ah0t2gek29
  ave29ofdmy bmu9wgm1tn ch39r286ef cluyekfz6g eacy9aawkj f6n7x4ini6 gysbirg31d h3l9v232cd
  i145f6138w ibz80s9r8q jlzylemsd kploy7mbxc kx98yigame lzmufz9vsi oyl3fn8lkc qehdpi7s0f
  rl86e1geys sd85sd4913 syv996fg5k u9gt14y2x umpr1x4s7l v1eojw71gy xafjocd74f yqbm9nkfxd
`;

const SINGLE_AGENT = `
  130tv9sd3n5 13pd5e4tq0 13vcreb8v87 14d804c9idu 14gz61795nn 17tqz0bplb 1adxnwug5ad 1atj0zufexj
  1dkk8uben8o 1esyik4bufn 1gjjnmp8itp 1ld39aeh73x 1lgoz8pc417 1nzr80kga6x 1phxac3hw3k
  1q3loz8dkwd 1smulul6bfs 1st3lv99r9g 1w9tfk6djck 1xi00zciua9 1ygjdb9b844 64henohliu 90tuevf521
  b1te1phnij c1dar6bk8m d7178ymem5 fk1cq1655w h77sq07t9q hvprcl70xu kcecs41jo9 khe4prkbn5
  lkxlnxa21l lvh4ygabek n9oufw3foo nd12ta9ios nh0h7ijj5w p1h6pc2wfg qlje6c60tv toerlha5zk
  tq1l6ym9oo ty7g038o9 u3wmgvzb v43cklbn3v v8wijljlk5
`;

const MULTI_AGENT = `
  11xtwz25c5s 148apb4i3oc 1502oapfty4 16pejvdd3ey 19d4tdkinos 1bqlnaik7x5 1c0kois21w8
  1c1hjjy6eup 1cpd6ph54y0 1d2ya5083s3 1f3o72b64o0 1gal3ffa8z8 1h508w21xe7 1j9qa7jb3nc
  1kc022747x3 1r2dplihz4q 1r99jztktr7 1rbgj6w4qei 1tswgcb93i5 1tucwb53y1j 1u4phnjkds 1u8fz4bf362
  1xqv458f6rl 2xn4fb9wwe 37l316hqb3 5esdig7ar6 7t8pcjgczl 9i428fgrho c1lbnxaq5a c931h6m0sg
  ddn8lj23tb dfco051a3 e7gzu6dmbq esah78cvr9 g6vapzh1cv hv4j02iao2 ix04jk3b6s j46whyl1be
  ld3mg5252y obb4idje4n oiksz7e243 pjyaz9btj pw1lbl6vte qhawah77rd rgwszefxvy tf0pra9lv3
  u34u75becj u5ek2s5vbr uq4h52lq54 xfjdjnb8aw ydep05df1u ye6ixna9np zjgyts1jos
`;

const setOf = (digests: string): ReadonlySet<string> => new Set(digests.trim().split(/\s+/));

export const PUBLISHED = {
  /** The whole text of each file. */
  files: setOf(FILES),
  /** The kind and the name of each thing that is defined, as in "function chain-forward". */
  names: setOf(NAMES),
  /** The top-level forms of each edition. */
  singleAgent: setOf(IN_BOTH + SINGLE_AGENT),
  multiAgent: setOf(IN_BOTH + MULTI_AGENT),
};
