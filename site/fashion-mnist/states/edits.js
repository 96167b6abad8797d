baked.add({
"options":{
"moved":[0,1,2,3,4,5,6,7],
"darker":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21],
"covered":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14]
},
"states":{
"shorts":["T-shirt","pullover","dress","coat"],
"names":["T-shirt","pullover","dress","coat"],
"copies":{
"moved":[
{"picture":2,"amount":"0 px","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":3,"amount":"1 px","far":"65.8","bar":0.467,"than":"nearer"},
{"picture":4,"amount":"2 px","far":"105.7","bar":0.75,"than":"further"},
{"picture":5,"amount":"3 px","far":"141.3","bar":1.002,"than":"further"},
{"picture":6,"amount":"4 px","far":"181.4","bar":1.287,"than":"further"},
{"picture":7,"amount":"5 px","far":"222.3","bar":1.577,"than":"further"},
{"picture":8,"amount":"6 px","far":"258.5","bar":1.833,"than":"further"},
{"picture":9,"amount":"7 px","far":"293.1","bar":2.079,"than":"further"}
],
"darker":[
{"picture":10,"amount":"0%","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":11,"amount":"5%","far":"13.5","bar":0.096,"than":"nearer"},
{"picture":12,"amount":"10%","far":"27.0","bar":0.191,"than":"nearer"},
{"picture":13,"amount":"15%","far":"40.5","bar":0.287,"than":"nearer"},
{"picture":14,"amount":"20%","far":"54.1","bar":0.384,"than":"nearer"},
{"picture":15,"amount":"25%","far":"67.6","bar":0.479,"than":"nearer"},
{"picture":16,"amount":"30%","far":"81.1","bar":0.575,"than":"further"},
{"picture":17,"amount":"35%","far":"94.6","bar":0.671,"than":"further"},
{"picture":18,"amount":"39%","far":"105.7","bar":0.75,"than":"further"},
{"picture":19,"amount":"40%","far":"108.1","bar":0.767,"than":"further"},
{"picture":20,"amount":"45%","far":"121.6","bar":0.862,"than":"further"},
{"picture":21,"amount":"50%","far":"135.1","bar":0.958,"than":"further"},
{"picture":22,"amount":"55%","far":"148.7","bar":1.055,"than":"further"},
{"picture":23,"amount":"60%","far":"162.2","bar":1.15,"than":"further"},
{"picture":24,"amount":"65%","far":"175.7","bar":1.246,"than":"further"},
{"picture":25,"amount":"70%","far":"189.2","bar":1.342,"than":"further"},
{"picture":26,"amount":"75%","far":"202.7","bar":1.438,"than":"further"},
{"picture":27,"amount":"80%","far":"216.2","bar":1.533,"than":"further"},
{"picture":28,"amount":"85%","far":"229.7","bar":1.629,"than":"further"},
{"picture":29,"amount":"90%","far":"243.3","bar":1.726,"than":"further"},
{"picture":30,"amount":"95%","far":"256.8","bar":1.821,"than":"further"},
{"picture":31,"amount":"100%","far":"270.3","bar":1.917,"than":"further"}
],
"covered":[
{"picture":32,"amount":"0 \u00d7 0","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":33,"amount":"2 \u00d7 2","far":"3.1","bar":0.022,"than":"nearer"},
{"picture":34,"amount":"4 \u00d7 4","far":"12.2","bar":0.087,"than":"nearer"},
{"picture":35,"amount":"6 \u00d7 6","far":"27.6","bar":0.196,"than":"nearer"},
{"picture":36,"amount":"8 \u00d7 8","far":"48.3","bar":0.343,"than":"nearer"},
{"picture":37,"amount":"10 \u00d7 10","far":"72.7","bar":0.516,"than":"further"},
{"picture":38,"amount":"12 \u00d7 12","far":"106.8","bar":0.757,"than":"further"},
{"picture":39,"amount":"14 \u00d7 14","far":"143.6","bar":1.018,"than":"further"},
{"picture":40,"amount":"16 \u00d7 16","far":"167.7","bar":1.189,"than":"further"},
{"picture":41,"amount":"18 \u00d7 18","far":"188.0","bar":1.333,"than":"further"},
{"picture":42,"amount":"20 \u00d7 20","far":"208.3","bar":1.477,"than":"further"},
{"picture":43,"amount":"22 \u00d7 22","far":"228.4","bar":1.62,"than":"further"},
{"picture":44,"amount":"24 \u00d7 24","far":"247.8","bar":1.757,"than":"further"},
{"picture":45,"amount":"26 \u00d7 26","far":"265.2","bar":1.881,"than":"further"},
{"picture":46,"amount":"28 \u00d7 28","far":"270.3","bar":1.917,"than":"further"}
]
}
}
});
